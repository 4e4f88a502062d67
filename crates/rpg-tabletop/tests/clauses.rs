//! What each clause comes to, in blocks of our own. The keys are compared as a file writes them, without their quotes.

use rpg_tabletop::{Block, read};

const HEAD: &str = "Grue\nLarge fiend (demon), chaotic evil\nArmor Class 12\nHit Points 30\nSpeed 30 ft.\n\
                    STR DEX CON INT WIS CHA\n10 10 10 10 16 10\n";
const BITE: &str =
    "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage";
const SPIT: &str =
    "Spit. Ranged Weapon Attack: +3 to hit, range 20/60 ft., one target. Hit: 3 (1d6) acid damage.";

fn block(fields: &str, entries: &str) -> Block {
    let text = format!("{HEAD}{fields}\nChallenge 5 (1,800 XP)\n{entries}");
    read(&text).unwrap_or_else(|error| panic!("{error} in\n{text}")).remove(0)
}

fn keys(block: &Block) -> String {
    block.monster.to_toml().replace('"', "")
}

/// Each row is a text, and pieces of its keys with `…` between them.
#[track_caller]
fn assert_rows(place: impl Fn(&str) -> Block, rows: &[(&str, &str)]) {
    let is_wrong = |(text, wanted): &(&str, &str)| {
        let block = place(text);
        let (keys, is_whole) = (keys(&block), block.left_out().is_empty());
        (!is_whole || !wanted.split('…').all(|piece| keys.contains(piece)))
            .then(|| format!("{text}\nlacks {wanted}:{keys}"))
    };
    let wrong = Vec::from_iter(rows.iter().filter_map(is_wrong));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn rider(text: &str) -> Block {
    block("", &format!("Actions\n{BITE}{text}"))
}

fn feature(text: &str) -> Block {
    block("", &format!("{text}\nActions\n{BITE}.\n{SPIT}"))
}

fn action(text: &str) -> Block {
    block("", &format!("Actions\n{BITE}.\n{SPIT}\n{text}"))
}

#[test]
fn the_head() {
    assert_rows(
        |fields| block(fields, ""),
        &[
            (
                "",
                "tags = [large, fiend, demon, cr 5]…initiative = 0…saves = { wis = 3 }…death_saves = true…tactics = true",
            ),
            ("Initiative +7 (17)", "initiative = 7"),
            ("Saving Throws Dex +4, Cha -1", "saves = { dex = 4, wis = 3, cha = -1 }"),
            ("Damage Vulnerabilities radiant", "vulnerable = [radiant]"),
            ("Immunities Fire; Charmed, Deafened", "immune = [fire, charmed]"),
            (
                "Damage Resistances cold, bludgeoning, and slashing from nonmagical attacks that aren't silvered",
                "resist = [cold]…when = [attack, not magical, not silvered], resist = [bludgeoning, slashing]",
            ),
        ],
    );
}

#[test]
fn what_follows_a_hit() {
    assert_rows(
        rider,
        &[
            (".", "attack = 2d4+2…to_hit = 4…{ name = Bite, plain = true, damage = attack piercing }"),
            (" plus 3 (1d6) cold damage.", "damage = attack piercing plus 1d6 cold"),
            (", or 9 (2d6 + 2) piercing damage if used with two hands.", "damage = attack piercing }"),
            (
                ", or 4 (1d4 + 2) piercing damage if the grue has half of its hit points or fewer.",
                "attack = 1d4+2…when = [bite, not self bloodied], extra = 1d4",
            ),
            (
                ", plus 2 (1d4) fire damage if the attack roll had Advantage.",
                "when = [bite, advantage], extra = 1d4 fire",
            ),
            (
                ", and the target must succeed on a DC 11 Constitution saving throw or take 7 (2d6) poison damage.",
                "on_hit = [{ damage = 2d6 poison, save = con 11 }]",
            ),
            (
                ". If the target is a Small or smaller creature, it has the Prone condition.",
                "when = [not target medium or large or huge or gargantuan], inflicts = prone",
            ),
            (
                ". If the target is a creature other than a plant, it must succeed on a DC 9 Wisdom saving throw or be stunned \
             for 1 minute. The target can repeat the saving throw at the end of each of its turns, ending the effect on \
             itself on a success.",
                "when = [not target plant], save = wis 9, inflicts = { name = stunned, save = wis 9 }",
            ),
            (
                ", and the target is blinded until the end of its next turn.",
                "name = blinded, until = [turn ends]",
            ),
            (
                ", and the target is blinded until the start of the grue's next turn.",
                "until = [source's turn begins]",
            ),
            (
                ", and the target is blinded until the end of the grue's next turn.",
                "until = [source's next turn ends]",
            ),
            (", and the target is blinded for 2 rounds.", "name = blinded, turns = 2"),
            (
                ", and the target is grappled (escape DC 12). Until this grapple ends, the target is restrained, and the grue \
             can't bite another target.",
                "when = [not self holding]…inflicts = { name = grappled, tags = [restrained] }",
            ),
            (
                ", and the target is poisoned for 1 hour. While poisoned in this way, the target can't regain hit points and \
             takes 2 (1d4) acid damage at the start of each of its turns.",
                "tags = [poisoned], hurt = 1d4 acid, forbids = [healing]",
            ),
            (
                ", and the target must succeed on a DC 10 Wisdom saving throw or be frightened for 1 hour. If the saving throw \
             fails by 5 or more, the target is also stunned for the same duration.",
                "on_hit = [{ when = [badly, target frightened], inflicts = stunned }]",
            ),
            (
                ". The target's hit point maximum is reduced by an amount equal to the damage taken.",
                "withers = true",
            ),
            (", and the grue regains hit points equal to the damage dealt.", "drain = true"),
            (", and the target starts burning.", "name = burning, hurt = 1d4 fire"),
            (
                ", and the target has Disadvantage on the next attack roll it makes.",
                "until = [attacks], disadvantage = [attacks]",
            ),
            (
                ". Instead of dealing damage, the grue can grapple the target (escape DC 12).",
                "{ name = Bite (grapple), to_hit = 4, inflicts = grappled }",
            ),
            (
                ". If the poison damage reduces the target to 0 hit points, the target is stable but poisoned for 2 hours, even \
             after regaining hit points, and is paralyzed while poisoned in this way.",
                "subdues = true",
            ),
            (
                ", and the target must succeed on a DC 12 Constitution saving throw or be restrained. It must repeat the saving \
             throw at the end of its next turn. On a success, the effect ends. On a failure, the target is petrified.",
                "on = turn ends, does = { save = con 12, on_self = true, inflicts = petrified }",
            ),
        ],
    );
}

#[test]
fn an_area_catches_by_its_size() {
    let gust = |area: &str| {
        action(&format!("Gust. Dexterity Saving Throw: DC 12, {area}. Failure: 3 (1d6) Cold damage."))
    };
    assert_rows(
        gust,
        &[
            ("one creature the grue can see within 60 feet", "save = dex 12 }"),
            ("each creature in a 15-foot Cone", "targets = 2 }"),
            ("each creature in a 100-foot-long, 5-foot-wide Line", "targets = 4 }"),
            ("each creature in a 20-foot-radius Sphere centered on a point within 90 feet", "targets = 4 }"),
            ("each enemy in a 15-foot Emanation originating from the grue", "targets = 3 }"),
            ("each creature in a 25-foot Cube", "targets = 5 }"),
            ("each creature within 30 feet of the grue", "targets = 6 }"),
            ("each creature in the grue's space", "targets = 2 }"),
        ],
    );
}

#[test]
fn an_action_has_its_price() {
    let gust = |head: &str| {
        action(&format!("{head}. Dexterity Saving Throw: DC 12, one creature. Failure: 3 (1d6) Cold damage."))
    };
    assert_rows(
        gust,
        &[
            ("Gust (Recharge 4–6)", "recharge = 4"),
            ("Gust (Recharges after a Short or Long Rest)", "uses = 1"),
            ("Gust (3/Day)", "uses = 3"),
            ("Bonus Actions\nGust", "takes = bonus"),
            (
                "Legendary Actions\nGust (Costs 2 Actions)",
                "size = 3, refills = own turn…cost = { legendary actions = 2 }",
            ),
            (
                "Legendary Actions\nLegendary Action Uses: 2 (3 in Lair).\nGust",
                "size = 2, refills = own turn",
            ),
            (
                "Winds (Recharge 6). The grue uses one of the following winds.\nCold Wind",
                "size = 1, refills = 6…cost = Winds",
            ),
        ],
    );
}

#[test]
fn a_multiattack_is_a_combo_for_each_way() {
    let multiattack = |text: &str| {
        let gust = "Gust (Recharge 6). Each creature within 10 feet of the grue takes 3 (1d6) cold damage.";
        action(&format!("Multiattack. The grue makes {text}\n{gust}"))
    };
    assert_rows(
        multiattack,
        &[
            ("two bite attacks.", "{ name = Multiattack, plain = true, combo = [Bite, Bite] }"),
            ("three attacks: two with its spit and one with its bite.", "combo = [Spit, Spit, Bite]"),
            (
                "two melee attacks or three ranged attacks.",
                "combo = [Bite, Bite]…Multiattack with Spit, combo = [Spit, Spit, Spit]",
            ),
            (
                "two attacks, using Spit or Bite in any combination.",
                "plain = true, combo = [Bite, Bite]…combo = [Spit, Spit]",
            ),
            ("two attacks, only one of which can be a bite.", "combo = [Spit, Spit]…combo = [Spit, Bite]"),
            (
                "two Bite attacks. It can replace one attack with a use of Gust.",
                "combo = [Bite, Gust (in a combo)], cost = Gust",
            ),
            (
                "one Bite attack and uses Gust if available.",
                "combo = [Bite]…combo = [Bite, Gust (in a combo)], cost = Gust",
            ),
            (
                "one bite attack. If that attack hits, the grue can make one spit attack.",
                "on_hit = [{ name = Spit, damage = 1d6 acid, to_hit = 3",
            ),
            ("two spit attacks.", "attack = 1d6…to_hit = 3…{ name = Spit, damage = attack acid"),
            ("1d3 bite attacks.", "combo = [Bite, Bite]"),
            (
                "two bite attacks. If both attacks hit a target, the target is knocked prone.",
                "when = [target struck by bite], inflicts = prone",
            ),
        ],
    );
}

#[test]
fn a_trait_is_known_by_its_wording_and_not_its_name() {
    assert_rows(
        feature,
        &[
            (
                "Mob. The grue has advantage on attack rolls against a creature if at least one of the grue's allies is within \
             5 feet of the creature and the ally isn't incapacitated.",
                "{ name = Mob, when = [self helped], advantage = [attacks] }",
            ),
            (
                "Pack Tactics. The grue has disadvantage on attack rolls.",
                "{ name = Pack Tactics, disadvantage = [attacks] }",
            ),
            (
                "Magic Resistance. The grue has advantage on Wisdom saving throws against magic.",
                "when = [wis, magical], advantage = [saves]",
            ),
            (
                "Spite. The grue has advantage on attack rolls and saving throws while it is Bloodied.",
                "when = [self bloodied], advantage = [attacks]…when = [self bloodied], advantage = [saves]",
            ),
            (
                "Knit. The grue regains 7 hit points at the start of its turn. If the grue takes cold damage, this trait doesn't \
             function at the start of the grue's next turn.",
                "when = [not self burnt], heal = 7…on = is hurt, when = [cold]",
            ),
            (
                "Luck (2/Day). If the grue fails a saving throw, it can choose to succeed instead.",
                "passes = true, uses = 2",
            ),
            (
                "Cruel. Once per turn, the grue can deal an extra 3 (1d6) damage to a creature it hits with a melee attack.",
                "size = 1, refills = each turn…when = [melee], extra = 1d6, cost = Cruel",
            ),
            (
                "Barbs. A creature that hits the grue with a melee attack takes 2 (1d4) piercing damage.",
                "on = is hit, when = [melee]",
            ),
            (
                "Pop. When the grue dies, it explodes. Each creature within 10 feet of it must succeed on a DC 10 Dexterity saving \
             throw or take 3 (1d6) fire damage.",
                "on = falls, does = { name = Pop, damage = 1d6 fire, save = dex 10, targets = 2 }",
            ),
            (
                "Reek. Any creature that starts its turn within 5 feet of the grue must succeed on a DC 10 Constitution saving throw \
             or be poisoned until the start of its next turn. On a successful saving throw, the creature is immune to the \
             grue's Reek for 24 hours.",
                "on = enemy's turn begins…when = [not target used to reek]…on_miss = [{ inflicts = { name = used to Reek",
            ),
            (
                "Rush. If the grue moves at least 15 feet straight toward a target and then hits it with a bite attack on the same \
             turn, the target takes an extra 3 (1d6) damage. If the target is prone, the grue can make one spit attack \
             against it as a bonus action.",
                "when = [first, bite], extra = 1d6…{ name = Spit, takes = bonus, when = [target prone, first]",
            ),
            ("Fangs. The grue's weapon attacks are magical.", "damage = attack piercing, tags = [magical]"),
            (
                "Tough (1/Day). If the grue takes 9 damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead.",
                "endures = 9, uses = 1",
            ),
            (
                "Sponge. Whenever the grue is subjected to acid damage, it regains a number of hit points equal to the acid damage dealt.",
                "absorb = [acid]",
            ),
            (
                "Reactions\nDuck. The grue halves the damage that it takes from an attack that hits it.",
                "halves = true, takes = reaction",
            ),
        ],
    );
}

#[test]
fn spells_are_paid_for_as_their_lists_say() {
    assert_rows(
        feature,
        &[
            (
                "Spellcasting. The grue is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 15, +7 to hit \
             with spell attacks). It has the following spells prepared:\nCantrips (at will): fire bolt, light\n\
             1st level (2 slots): burning hands, shield",
                "slots = [2]…damage = 2d10 fire, to_hit = 7…save = dex 15…armor = 5, takes = reaction, slot = 1",
            ),
            (
                "Innate Spellcasting (2/Day). The grue can innately cast fireball. Its innate spellcasting ability is Wisdom.",
                "save = dex 14…uses = 2",
            ),
            (
                "Bonus Actions\nHexes (3/Day). The grue casts Bane or Bless, using Wisdom as the spellcasting ability.",
                "{ name = Hexes, size = 3 }…name = Bane, takes = bonus…name = Bless, takes = bonus…cost = Hexes",
            ),
        ],
    );
    let block = feature(
        "Innate Spellcasting. It can innately cast the following spells:\nAt will: light, grue's own doom",
    );
    assert_eq!(
        (&block.ignored[..], &*block.left_out()[0].name),
        (&["Light".to_owned()][..], "grue's own doom")
    );
}

#[test]
fn a_named_villain_is_he_or_she() {
    let text = "Multiattack. Grue attacks twice with her bite.\n\
                Bile. Acid pours out in a 15-foot cone. All creatures there must make a DC 13 Dexterity saving \
                throw, taking 3d6 acid damage on a failure, or half as much on a success.";
    assert_rows(
        action,
        &[(text, "combo = [Bite, Bite]…damage = 3d6 acid, save = dex 13, half_on_miss = true, targets = 2")],
    );
}

#[test]
fn swallowing_and_clinging() {
    let gulp = "Gulp. The grue makes one bite attack against a Small or smaller target it is grappling. If the attack hits, \
                the target is swallowed, and the grapple ends. The swallowed target is blinded, and it takes 3 (1d6) acid \
                damage at the start of each of the grue's turns. The grue can have only one target swallowed at a time.";
    let wanted = "name = Bite, plain = true, when = [not target swallowed]…target marked, not target swallowed, not self full]…\
                  name = swallowed, until = [source falls], tags = [blinded], hurt = 1d6 acid…cures = [grappled]";
    assert_rows(action, &[(gulp, wanted)]);
    let cling = ", and the grue attaches to the target. While attached, the grue doesn't attack. Instead, at the start of \
                 each of the grue's turns, the target loses 3 (1d6) hit points. It does so after it drains 9 hit points of \
                 blood from the target or the target dies.";
    assert_rows(
        rider,
        &[(
            cling,
            "when = [not self holding, not target marked]…name = grappled, turns = 4 }…on = turn begins…when = [target grappled, target marked], damage = 1d6",
        )],
    );
}

#[test]
fn what_has_no_bearing_is_ignored() {
    for text in [
        "The grue can breathe air and water.",
        "While in sunlight, the grue has disadvantage on attack rolls.",
        "As a bonus action, the grue can move up to its speed toward an enemy that it can see.",
        "The grue has advantage on Dexterity (Stealth) checks made to hide in tall grass.",
    ] {
        let block = feature(&format!("Knack. {text}"));
        assert_eq!(
            (&block.ignored[..], block.monster),
            (&["Knack".to_owned()][..], feature("").monster),
            "{text}"
        );
    }
}

#[test]
fn a_trait_that_is_not_understood_is_left_out_whole() {
    for text in [
        "A creature that hears the grue trades places with its own shadow.",
        "The grue has advantage on attack rolls against creatures that owe it money.",
        "The grue can breathe air and water and fire.",
        "The grue regains 5 hit points at the start of its turn unless it is Tuesday.",
        "The rider has advantage on attack rolls.",
        "The grue can turn to mist as an action. It has advantage on saving throws.",
        "The grue emits a dreadful hum.",
        "Each creature within 10 feet of the grue takes 3 (1d6) fire damage.",
    ] {
        let block = feature(&format!("Amphibious. {text}"));
        assert!(block.ignored.is_empty() && block.left_out().len() == 1, "{text}: {block:?}");
        assert_eq!(keys(&block).replace("left_out = [Amphibious]\n", ""), keys(&feature("")), "{text}");
    }
}

#[test]
fn an_attack_keeps_what_is_understood_and_names_the_clause_that_is_not() {
    for (text, clause) in [
        (", and the target forgets its name.", "and the target forgets its name"),
        (". The target is stunned until it says sorry.", "The target is stunned until it says sorry"),
        (
            ". The target takes 3 (1d6) fire damage if it is a bard.",
            "The target takes 3 (1d6) fire damage if it is a bard",
        ),
        (". Roll a d6. The target is stunned.", "Roll a d6; The target is stunned"),
        (", and the target is stunned and is sent home until dawn.", "and is sent home until dawn"),
    ] {
        let block = rider(text);
        assert_eq!((&*block.left_out()[0].name, &*block.left_out()[0].clause), ("Bite", clause));
        assert!(
            keys(&block).contains("{ name = Bite, plain = true, damage = attack piercing }"),
            "{text}: {}",
            keys(&block)
        );
    }
}

#[test]
fn the_weakest_attack_gives_way() {
    let sting = "Sting. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 9 (2d8) poison damage.";
    let text = "makes two attacks: one with its spit and one with its sting. It can use its bite in place of one other attack.";
    assert_rows(action, &[(&format!("{sting}\nMultiattack. The grue {text}"), "combo = [Bite, Sting]")]);
}

#[test]
fn no_test_is_lost_or_narrowed() {
    let hold = ". The target is grappled (escape DC 12) if the grue isn't already grappling a creature.";
    assert_rows(rider, &[(hold, "when = [not self holding], inflicts = grappled")]);
    let feed = "Feed. Constitution Saving Throw: DC 12, one creature that has the Incapacitated condition. Failure: 3 (1d6) \
                Necrotic damage.";
    assert_rows(
        action,
        &[(feed, "target incapacitated or paralyzed or petrified or stunned or unconscious")],
    );
    let slip = "Slip. If the grue is subjected to an effect that allows it to make a Dexterity saving throw to take only half \
                damage, the grue instead takes no damage if it succeeds on the save and only half damage if it fails. It \
                can't use this trait if it has the Incapacitated condition.";
    let heat = "Smelt (1/Day). The grue can innately cast heat metal (spell save DC 10).";
    assert_rows(
        feature,
        &[(slip, "when = [dex, not self incapacitated or"), (heat, "name = Heat Metal…uses = 1")],
    );
}

#[test]
fn only_a_suit_of_metal_is_tagged() {
    for (armor, is_metal) in [("scale mail", true), ("half plate", true), ("hide armor, shield", false)] {
        let text = HEAD.replace("Class 12", &format!("Class 12 ({armor})"));
        assert_eq!(keys(&read(&text).unwrap()[0]).contains("in metal armor"), is_metal, "{armor}");
    }
}

#[test]
fn a_clause_that_is_left_out_keeps_a_last_accent_that_is_a_character_of_its_own() {
    assert!(keys(&rider(". It drops its e\u{301}pe\u{301}e and its cafe\u{301}")).contains("cafe\u{301}"));
}
