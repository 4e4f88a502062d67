//! A file's name as it is typed at the prompt, where no shell has been over it.

const QUOTES: [(&str, &str); 4] = [("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’")];

/// A name needs no quotes, but may have them, and may lack the closing one.
pub struct TypedName<'a> {
    pub open: &'static str,
    pub name: &'a str,
    pub close: &'static str,
}

impl<'a> TypedName<'a> {
    pub fn new(text: &'a str) -> Self {
        let quoted = |(open, close)| {
            let rest = text.strip_prefix(open)?;
            Some(Self { open, name: rest.strip_suffix(close).unwrap_or(rest), close })
        };
        QUOTES.into_iter().find_map(quoted).unwrap_or(Self { open: "", name: text, close: "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_quotes_around_a_name_go() {
        for typed in ["Bob's game", "\"Bob's game\"", "\"Bob's game", "'Bob's game'", "“Bob's game”"] {
            assert_eq!(TypedName::new(typed).name, "Bob's game", "{typed}");
        }
    }
}
