//! The pieces that [phrases](super::phrase) share.

/// Phrases that others name.
pub(crate) const RULES: &[(&str, &str)] = &[
    ("i", "it|{me}"),
    ("one", "target|creature"),
    ("target", "[that|{conditions}|cursed|swallowed|engulfed|thrown|wounded] $one"),
    ("they", "it|$target"),
    ("if", "if|while|when|whenever|provided [that]|as long as"),
    ("harm", "{roll} [{type}] damage"),
    ("hp", "hit point|hp"),
    ("time", "[next] (#|{roll}) (minute|hour|day)"),
    ("turns", "each of ($i|$target) turn|it turn"),
    ("near", "within # feet [of $i]"),
    ("mine", "by $i<target marked>"),
    ("alert", "isn't incapacitated|doesn't has incapacitated condition"),
    (
        "sort",
        "[willing|living|hostile] [{nonkind}<not target %>|{conditions}<target %>] [{larger}<not target %>] \
              ($one|enemy|{kinds}<target %>) [(other than|that isn't) {kinds}<not target %>]",
    ),
    ("conditions", "{conditions} [condition] [escape dc #]"),
    ("again", "[can] [also] repeat save"),
    (
        "ending",
        "ending (effect|_ condition|{conditions} condition) [on it] (on success|with successful save)",
    ),
    ("immune", "is immune to [this] [$i] * [but not *] [and *] for $time"),
    ("weapon", "[it] {name} [_ form]"),
    ("weapons", "$weapon [[or|and] $weapon] [[or|and] $weapon]"),
    ("spell", "{spell} [spell] [level # version]"),
    ("use", "[use of] [spellcasting to cast $spell|$weapon [attack]]"),
    ("uses", "$use [or [b] $use] [if available]"),
    (
        "helped",
        "(at least one of $i allies is within # feet of $target and ally $alert\
                |$target is within # feet of ally of $i that $alert)<self helped>",
    ),
    ("shake", "(someone|another creature|creature $near) (use|take) action to (shake it awake|wake it)"),
    ("export", "[area of effect xphb _]"),
];
