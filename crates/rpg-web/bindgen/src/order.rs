//! Puts a module's functions in the order of their names, which brings the copies of a generic one together.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
};

struct Order {
    /// Imports come before them, and stay.
    first: u32,
    /// The place that each had among them.
    old: Vec<usize>,
    new: Vec<u32>,
}

/// The names are left out of the result.
pub fn by_name(module: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut names, mut count) = (Vec::new(), 0);
    let mut first = 0;
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            // It imports only functions.
            Payload::ImportSection(imports) => first = imports.count(),
            Payload::FunctionSection(functions) => count = functions.count() as usize,
            Payload::CustomSection(section) => {
                let KnownCustom::Name(parts) = section.as_known() else { continue };
                for part in parts {
                    if let Name::Function(map) = part? {
                        names = map.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            _ => {}
        }
    }
    let name = |place: usize| {
        let at =
            names.binary_search_by_key(&(first + place as u32), |each: &wasmparser::Naming<'_>| each.index);
        at.ok().map(|at| names[at].name)
    };
    let (mut old, mut new) = (Vec::from_iter(0..count), Vec::from_iter(0..count as u32));
    old.sort_by_key(|&place| name(place));
    new.sort_by_key(|&place| old[place as usize]);
    let mut ordered = Module::new();
    Order { first, old, new }.parse_core_module(&mut ordered, Parser::new(0), module)?;
    Ok(ordered.finish())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(index.checked_sub(self.first).map_or(index, |place| self.first + self.new[place as usize]))
    }

    fn parse_function_section(
        &mut self,
        to: &mut FunctionSection,
        from: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &place in &self.old {
            to.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, to: &mut CodeSection, from: CodeSectionReader<'_>) -> Result<(), Error> {
        let bodies = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.old.clone().into_iter().try_for_each(|place| self.parse_function_body(to, bodies[place].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Result<(), Error> {
        Ok(())
    }
}
