//! The clauses that are modelled, as [phrases](super::phrase). Both editions share them.

use rpg_core::monster::Rolls::{Attacks, Initiative, Saves};
use rpg_core::monster::{Timing, Trigger, Until};

use super::meaning::Meaning::{self, *};
use super::meaning::{Effect, Feature, Part, Side, Sorcery};

#[rustfmt::skip]
pub(crate) const CLAUSES: &[(Meaning, &[&str])] = &[
    (Join, &["and|but|then|also|instead|in addition|additionally"]),
    (Meanwhile, &["(swallowed|engulfed) $one"]),
    (Subject(Some(Side::Target)), &["$target|each (target|of those creature)"]),
    (Subject(Some(Side::Me)), &["{me}|(dragon|goat|lion) head"]),
    (Subject(None), &["it|which"]),
    (If(Some(Side::Target)), &[
        "(if [$they]|it $target) is ($sort|{larger}<not target %>) [or flammable object [that isn't being worn or carried]]",
        "if $target is {conditions}<target %> [$mine]",
        "if $target is bloodied<target bloodied>",
        "(if $target|against any creature that) doesn't has all it $hp<target hurt>",
        "if $target can see $i",
        "if (save fail|$target fail save) by 5 or more<badly>",
        "failure by 5 or more<badly>",
    ]),
    (If(None), &[
        "[against creature] if $helped",
        "against (any|) creature {conditions}<target %> $mine",
        "against (any|) creature it has surprised<target surprised>",
        "(if|and) (attack roll had advantage|$i (had|has) advantage on attack roll)<advantage>",
        "(if|and) $i moved # + feet straight toward $they immediately before hit<first>",
        "(if|and) $i surprise creature and hit it with attack during first round of combat<target surprised>",
        "while it can see allied creature $near<self helped>",
        "while enlarged<self enlarged>",
        "while it has more than one head",
        "(if|and) $i (isn't already (grappling|constricting) creature<not self holding>|doesn't has # other creature grappled)",
        "if it has at least 1 $hp [and isn't in sunlight or running water]",
    ]),
    (If(Some(Side::Me)), &[
        "$if [$i is] bloodied<self bloodied>",
        "if $i has half of it $hp or fewer<self bloodied>",
        "($if $i $alert|unless $i (is incapacitated|has incapacitated condition))<not self incapacitated>",
    ]),
    (Never, &[
        "while (in (sunlight|bright light)|underwater)",
        "if $target is flammable object that isn't being worn or carried",
        "if (used|wielded) with two hand [to make melee attack]",
        "with shillelagh|at range|in _ or _ form",
    ]),
    (IfLow, &["if it save result is # or lower"]),
    (Defers, &["is subjected to following effect|must make following save"]),
    (On(Trigger::Falls), &["when $i die [it explode [in * [and _]]]", "$i explode when it die"]),
    (On(Trigger::IsHit), &[
        "creature that [touche $i or] [that] hit $i with melee<melee> attack [roll] [while $near]",
        "trigger $i is hit by [melee<melee>] attack [roll] [while holding weapon]",
    ]),
    (On(Trigger::Hits), &["$i adhere to anything that touche it"]),
    (On(Trigger::IsHurt), &["(if|when|whenever) $i take {types}<%> damage [or damage from holy water]"]),
    (On(Trigger::Fells), &["when $i reduce creature to 0 $hp with melee<melee> attack on it turn<self acting>"]),
    (On(Trigger::TurnBegins), &["at start of each of $i turn"]),
    (On(Trigger::TurnEnds), &["at end of each of $i turn"]),
    (On(Trigger::EnemysTurnBegins), &[
        "(any|each) $sort [hostile to $i] that start it turn ($near|in (that area|aura)|in # feet emanation originating from $i) \
         [and can see $i true form]",
    ]),
    (Overruns, &["first time it enter creature space on turn"]),
    (Takes(Timing::Bonus), &["as bonus action|can (take|use) bonus action to"]),
    (Charge, &[
        "if $i move at least # feet straight toward $one and then hit it with [it] {name} [attack] on same turn",
    ]),

    (Picks { is_plural: false }, &["[target|fixe it gaze on] (one|any one) $sort", "kisse creature"]),
    (Picks { is_plural: true }, &[
        "(each|every|all) $sort [and each object that isn't being worn or carried]",
        "target one or more creature",
        "while doing so it can enter {larger}<not target %> creature space",
        "slam creature grappled<target grappled> $mine into each other or solid surface",
    ]),
    (Only, &[
        "[that is] {conditions}<target %> $mine",
        "(that has|that is willing or that has) {conditions}<target %> [condition]",
        "or willing creature|[that] isn't currently affected by this breath",
        "or creature that is grappled by $i incapacitated or restrained<target grappled or incapacitated or restrained>",
        "not grappled by $i<not target grappled>",
        "[and] [that] isn't {kinds}<not target %>",
        "{kinds}<not target %> succeed automatically",
        "$i can't (constrict|bite|smother|use it _ on|make _ attack against) (another|other) target<not self holding>",
        "$i can (bite|attack) only grappled creature<not self holding>",
        "while attached $i (doesn't attack|can't make _ attack)<not self holding><not target marked>",
        "provided that it has no creature grappled<not self holding><not target marked>",
    ]),
    (Within, &["[that is] within # feet [of ($i|that point|flash|point)]"]),
    (Area(10), &[
        "_ (pour|burst|erupt|spread|billow) [out|forth] in # feet cone",
        "[[magically<magical>] (exhale|spit|breathe|spray|emit|unleashe|vomit|spew|belche) *] [in] # feet cone [of *]",
    ]),
    (Area(30), &[
        "[[magically<magical>] (exhale|spit|breathe|spray|emit|unleashe|vomit|spew|belche) *] [in] # feet (line [of *] [that is # feet wide]|long # feet wide line)",
        "(exhale|spit|breathe|spray) * line [of *] that is # feet long and # feet wide",
    ]),
    (Area(5), &[
        "in # feet (radius [# feet high] [sphere|cylinder]|emanation|cube) $export \
         [(centered on|originating from) ($i|[that] point)]",
        "# feet radius [cloud] of * extend out from $i",
    ]),
    (OwnSpace, &["in $i [destination] space", "whenever $i enter creature space"]),
    (SameArea, &["in [that] (area|line|cone)|there"]),
    (Ally, &["touche another creature<not target acting> [with it _]"]),

    (Attack { is_ranged: false, is_spell: false }, &["melee [or ranged<thrown>] [weapon] attack [roll] {bonus} [to hit]"]),
    (Attack { is_ranged: false, is_spell: true }, &["melee [or ranged<thrown>] spell attack [roll] {bonus} [to hit]"]),
    (Attack { is_ranged: true, is_spell: false }, &["ranged [weapon] attack [roll] {bonus} [to hit]"]),
    (Attack { is_ranged: true, is_spell: true }, &["ranged spell attack [roll] {bonus} [to hit]"]),
    (Save, &[
        "[must [then] (succeed on|make [on])|make] {save} \
         [against (this magic<magical>|disease|poison|being magically petrified<magical>)] [or]",
    ]),
    (Failure, &["on (failed save|failure)|[first|second] failure"]),
    (Success, &["on (successful save|success)|success|if save is successful"]),
    (Either, &["failure or success"]),

    (Harm, &["[take|taking|plus|hit|and] $harm [in melee]", "plus {roll} {type} or {type} damage [_] choice?"]),
    (Extra, &[
        "(take|[can] deal|plus) extra $harm [from attack]",
        "[can] deal extra $harm (to creature it hit|when it hit $one) with [melee<melee>] [weapon<weapon>] attack",
    ]),
    (OrHarm, &["or $harm"]),
    (Half, &[
        "or half as much [damage] on (successful (one|save)|success)",
        "[take] [only] half [as much] [{type}] damage [only]",
    ]),
    (Withers, &["[has it] $hp maximum ([is] reduced|decrease) by amount equal to [{type}] damage taken"]),
    (Drains, &["$i regain $hp equal to (that amount|damage ($target take|dealt|taken))"]),
    (Slays, &["drop to 0 $hp"]),
    (Subdues, &[
        "if poison damage reduce target to 0 $hp target is stable but poisoned for $time even after regaining $hp \
         and is paralyzed while poisoned in this way",
    ]),
    (Heals, &["[magically] regain {roll} $hp"]),
    (Temporary, &["gain {roll} temporary $hp"]),
    (Seizes, &["instead of dealing damage $i can grapple target escape dc #"]),
    (Inured { after_failure: true }, &["if $one save is successful or effect end for it $target $immune"]),
    (Inured { after_failure: false }, &[
        "[if $one save is successful $target|target that (succeed on save|successfully save)] $immune",
    ]),

    (Suffers, &[
        "(is|fall|has|and) [also|instead|instantly] [magically] $conditions [by ($i|webbing)]",
        "[and it light] magically (turn|is) $conditions",
        "[magically] begin to turn to stone and is $conditions",
        "{larger} creature adhered to $i (is also|has) $conditions [by it] [escape dc #]",
    ]),
    (Marked, &[
        "is [magically] cursed<cursed> [with _ (lycanthropy|rot)]",
        "(ignite|catche fire)<burning>",
        "magically increase in size<enlarged> along with *",
    ]),
    (Attaches, &["{me} attache to (target|it)"]),
    (Drinks, &["it doe so after it drain # $hp of blood from target or target die"]),
    (Engulfs, &[
        "is [also] (swallowed<swallowed>|engulfed<engulfed>) [by {me}]",
        "engulf<engulfed> {larger}<not target %> creature grappled<target grappled> $mine",
    ]),
    (Releases, &["grapple end"]),
    (Fills, &["$i can has only one $one (swallowed|engulfed) at time"]),
    (Burning, &["start burning"]),
    (Holds(Effect::Forbids("healing")), &["can't regain $hp [or gain temporary $hp]"]),
    (Holds(Effect::Forbids("reaction")), &["can't (take|use) reaction"]),
    (Holds(Effect::Forbids("combo")), &["can't make more than one attack on it turn"]),
    (Holds(Effect::Forbids("bonus")), &["can (take|use) either action or bonus action on it turn [but] not both"]),
    (Holds(Effect::Armor), &["[magically] (gain|take) {bonus} (bonus|penalty) to [it] ac"]),
    (Holds(Effect::Exposed), &["attack roll against (it|$target) has advantage"]),
    (Holds(Effect::NextAttack), &["has disadvantage on next attack roll it make"]),
    (Holds(Effect::NextAttacker), &["next attack roll made against $target before start of {me} next turn has advantage"]),
    (Holds(Effect::Shrouded), &["attack roll against $i (is made with|has) disadvantage"]),
    (Holds(Effect::Opening), &[
        "during it first turn $i has advantage on attack roll against any creature that hasn't taken turn<target waiting>",
    ]),
    (Holds(Effect::Strong), &["make _ check and {abilities}<%> save with advantage"]),
    (Holds(Effect::Criticals), &["any hit $i score against surprised<target surprised> creature is critical hit"]),
    (Holds(Effect::Immune), &[
        "can't is {conditions}",
        
    ]),
    (Holds(Effect::Sleepless), &["magic can't put $i to sleep"]),
    (Holds(Effect::Resists), &["has resistance to {types} damage"]),
    (Bleeds, &[
        "(take $harm|lose {roll} $hp) at (start|end) of $turns",
        "at start of $turns ($target|each target grappled by it) (take $harm|lose {roll} $hp [due to blood loss])",
        "must succeed on {save} at start of $turns or take $harm",
    ]),
    (Edge { is_advantage: true }, &["has advantage"]),
    (Edge { is_advantage: false }, &["has disadvantage"]),
    (Upon(Some(Attacks)), &[
        "[on|and] [melee<melee>|ranged<ranged>|strength-based<melee><weapon>] [weapon<weapon>] attack roll",
        "on attack roll to do so<target grappled><target marked>",
    ]),
    (Upon(Some(Saves)), &[
        "[and] [on] [{abilities}<%>] save [[made] against {threats}<%>]",
        "as well as to resist {threats}<%>",
    ]),
    (Upon(Some(Initiative)), &["[and] on initiative [roll]"]),
    (Upon(None), &[
        "[and|as well as] [on] ([all] ability|{abilities} [_] [and _ * [and _]]) check \
         [that rely on *|made (while underwater|to hide in *)|against $target]",
    ]),
    (Keen, &["with advantage"]),
    (Lasts(&[]), &[
        "for $time [even after regaining $hp]",
        "until (disease is cured|freed by * [spell] [or other magic]|web is destroyed ac # hp # * damage immunity to {types} damage)",
        "[or] until $shake",
        "[or] until it is on different plane of existence from $target",
    ]),
    (Lasts(&[Until::TurnEnds]), &["(until|before) end of (it|$target) [next] turn"]),
    (Lasts(&[Until::TurnBegins]), &["until start of (it|$target) next turn"]),
    (Lasts(&[Until::SourcesTurnBegins]), &["until start of {me} next turn"]),
    (Lasts(&[Until::SourcesNextTurnEnds]), &["until end of {me} next turn"]),
    (Lasts(&[Until::SourceFalls]), &["[or] until {me} die"]),
    (Lasts(&[Until::SourceStops]), &["until song end"]),
    (Lasts(&[Until::Hurt]), &["[or] (until|which end early if) $they take [any] damage [or $shake]"]),
    (Lasts(&[Until::Attacks, Until::Concentration]), &[
        "until it attack [[or] cast spell] [or use [it] {name}] or until it concentration (end|is broken) [up to $time]",
        "until $i concentration end on this effect which end early immediately after $i make attack roll [or use {name}]",
    ]),
    (Rounds, &["for # round"]),
    (Meanwhile, &[
        "while [it has] ({conditions}|cursed|swallowed) [condition] [in this way|by {me}]",
        "until [this] (grapple|poison|curse) end",
        "for same duration",
        "while ($i is attached [in this way]|attached [to target])",
        "until (someone|creature) take action to douse fire",
        "(this|these) effect last",
    ]),
    (Ends(Until::Hurt), &[
        "($target wake up|this effect end for $target) if $they take damage or [if] $shake",
    ]),
    (Ends(Until::SourceStops), &["(song|this effect) end if $i is incapacitated"]),
    (Repeats, &[
        "$again (at end of|on) $turns [with disadvantage<hard> if $i is within line of sight] [$ending]",
        "at end of $turns $target $again $ending",
    ]),
    (Shakes, &[
        "whenever $they take damage [from source other than {me}<not self marked>] $they $again",
    ]),
    (Relapses, &[
        "(must repeat|repeat) save at end of it next turn [if it is still {conditions}] [$ending]",
        "(at which point|when) it repeat save",
    ]),

    (Has(Feature::Regenerates), &["regain {roll} $hp at start of $turns"]),
    (Has(Feature::Burns), &["this trait doesn't function (at start of|on) $i next turn"]),
    (Has(Feature::SneakAttack), &[
        "deal extra $harm when it hit target with weapon attack and has advantage on attack roll or when $helped \
         and $i doesn't has disadvantage on attack roll",
    ]),
    (Has(Feature::Smites), &[
        "can expend spell slot to cause it melee weapon attack to magically deal extra $harm to target on hit",
    ]),
    (Has(Feature::Parries), &[
        "[response $i] add # to it ac against (one [melee<melee>] attack that would hit it|that attack possibly causing it to miss)",
    ]),
    (Has(Feature::Halves), &["halve damage [that] it take from attack that hit it"]),
    (Has(Feature::Evades), &[
        "if $i is subjected to effect that allow it to make {abilities}<%> save to take only half damage $i instead \
         take no damage if it succeed on save and only half damage if it fail",
    ]),
    (Has(Feature::Lapses), &["it can't use this trait if it has incapacitated condition<not self incapacitated>"]),
    (Has(Feature::Passes), &["if $i fail save it can choose to succeed instead"]),
    (Has(Feature::Fortitude), &[
        "if damage reduce $i to 0 $hp it [must] make {abilities} save [with] dc [of] # (+|plus) damage taken \
         unless damage is {types}<not %> or from critical<not critical> hit",
    ]),
    (Has(Feature::Relentless), &[
        "if $i take # damage or less that would reduce it to 0 $hp it is reduced to 1 $hp instead",
    ]),
    (Has(Feature::Reckless), &[
        "at start of it turn $i can gain advantage on all melee weapon attack roll [it make] during that turn but \
         attack roll against it has advantage until start of it next turn",
    ]),
    (Has(Feature::Absorbs), &[
        "whenever $i is subjected to {types} damage it [take no damage and] [instead] regain number of $hp equal \
         to {type} damage dealt",
    ]),
    (Has(Feature::SureHit), &["$i can automatically hit target with it _"]),
    (Has(Feature::Clings), &[
        "$i can attack (no other creature except|only) target but has advantage on it attack roll",
    ]),
    (Has(Feature::Leads), &["creature can add {roll} to it roll provided it can hear and understand $i"]),
    (Has(Feature::MagicWeapons), &["[weapon] attack is magical"]),
    (OncePerTurn, &["once per turn"]),
    (OncePerRound, &["$i can't take this action again until start of it next turn"]),

    (Routine(Part::Named), &[
        "[[can] [also] make] # $weapons attack [or $weapon attack]",
        "[can] [also] make [one] $weapon [attack]",
        "[can] make another attack with $weapon",
        "[[can] make] # [other] [melee|ranged] attack ([either] with|using) $weapons [in any combination]",
        "[can] [also] use [either] $weapons [once|on it] [if (available|it can)]",
    ]),
    (Routine(Part::Listed), &["# (with|to) $weapon [or $weapon]"]),
    (Routine(Part::Any), &["[make] [either] # [melee<melee>|ranged<ranged>] [weapon] attack"]),
    (Routine(Part::Rolled), &["make {roll} $weapon attack"]),
    (Routine(Part::Heads), &["make as many $weapon attack as it has head"]),
    (Routine(Part::Attacks), &["attack twice [with $weapon]"]),
    (Routine(Part::Twice), &["twice"]),
    (Routine(Part::Different), &["each one with different weapon"]),
    (Routine(Part::AtMostOne), &["only one of which can is [with] $weapon [attack]"]),
    (Routine(Part::Or), &["or|alternatively|in _ form"]),
    (Routine(Part::Replaces { is_named: false }), &["can replace (# [of those]|any) attack with $uses"]),
    (Routine(Part::Replaces { is_named: true }), &["can replace $weapon attack with $uses"]),
    (Routine(Part::InPlaceOf), &[
        "can (use|make one) $weapon [attack] (in place of|instead of) \
         ([it] [#] $weapon [or $weapon] [attack]|(one other|any melee|any) attack)",
    ]),
    (Routine(Part::Against), &["against {larger}<not target %> $one it is grappling<target grappled><target marked>"]),
    (Routine(Part::IfItHits), &["if [that] attack hit"]),
    (Routine(Part::IfBothHit), &["if both attack hit [{larger}<not target %>] $one"]),

    (Casting(Sorcery::Level), &["is # level spellcaster"]),
    (Casting(Sorcery::Ability), &["[innate] spellcasting ability is {abilities}", "using {abilities} as spellcasting ability"]),
    (Casting(Sorcery::Dc), &["[spell] save dc #"]),
    (Casting(Sorcery::ToHit), &["{bonus} to hit with spell attack"]),
    (Casting(Sorcery::Casts), &[
        "[can] [innately|use spellcasting to] cast $spell [[or|and] $spell] [[or|and] $spell] [[or|and] $spell] \
         [on (it|that creature)|at will|in response to spell trigger]",
    ]),
    (Options, &["use one of following *"]),
    (LegendaryActions, &[
        "can take # legendary action [choosing from option below]",
        "legendary action use # [# in lair]",
    ]),

    (Flavour, &[
        "[magically<magical>] (emit|utter|beat|sing|let out|unleashe|hurl|spit|fixe|exhale|slam|roar|howl|scream|shriek) \
         [magical<magical>] * [at point]",
        "_ explode in * on impact",
    ]),
];
