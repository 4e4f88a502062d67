//! A salt mine that was dug too deep.

use super::theme::Style::{Armoured, Draining, Heavy, Nimble, Venomous, Wild};
use super::theme::{Quest, Theme, creature, cued, place};
use crate::dungeon::model::Direction;

pub(super) const MINE: Theme = Theme {
    onward: Direction::South,
    stairs: Some("down"),
    defeat: "The salt keeps everything. It will keep you.",
    quests: [
        Quest {
            title: "The Last Shift",
            start: place(
                "Pithead",
                "Forty went down on the last shift, and the bell that calls them up has not rung since. \
                 Their suppers are still on the wall.",
            ),
            goal: place(
                "Working Face",
                "Forty miners swing their picks in time, asleep on their feet. One figure walks behind \
                 them, counting.",
            ),
            boss: creature(
                "Overseer Grist",
                "He died owing the company a quota, and means to meet it.",
                ["lash", "final notice"],
                Heavy("Grist licks his pencil and finds your name."),
            ),
            victory: "You ring the bell. Forty picks drop, and somebody asks what time it is.",
        },
        Quest {
            title: "The White Bride",
            start: place(
                "Chapel Adit",
                "Every well in the valley turned to brine on the day of the wedding. The bride was last \
                 seen walking in here, alone.",
            ),
            goal: place(
                "Bridal Cavern",
                "A feast for two hundred has been carved from salt, down to the crumbs. One chair is \
                 taken.",
            ),
            boss: creature(
                "Salt Annis",
                "She has been weeping for nine years, and it all has to go somewhere.",
                ["ring hand", "kiss"],
                Draining,
            ),
            victory: "She dries her eyes at last. By morning the wells run sweet.",
        },
        Quest {
            title: "The Sea Below",
            start: place(
                "Broken Cage",
                "The mine is ninety miles from any coast, yet twice a day the tide comes up the shaft. \
                 Each time it comes higher.",
            ),
            goal: place(
                "Buried Shore",
                "Black waves break on a beach that has never seen the sky. Something has wedged the sea \
                 gate open.",
            ),
            boss: creature(
                "Old Undertow",
                "The last thing alive in an ocean that everyone thought had dried.",
                ["coil", "breaker"],
                Wild,
            ),
            victory: "The gate grinds shut. Far above, the tide goes out and stays out.",
        },
    ],
    landings: [
        cued(
            "Foot of the Chute",
            "You land in a drift of soft salt. The chute above is too smooth to climb.",
            "You lie still until nothing hurts.",
        ),
        cued(
            "Bait Cabin",
            "A bench, a stove, and a kettle that somebody filled for the next shift.",
            "You brew up and bind your cuts.",
        ),
        cued(
            "Pony Stalls",
            "The names are still over the stalls: Duke, Biscuit, Old Regret.",
            "You sleep an hour in the dry straw.",
        ),
    ],
    halls: [
        place(
            "Lamp Room",
            "Rows of numbered hooks. A brass tag hangs for each miner who has not come back, and no \
             hook is bare.",
        ),
        place("Tram Junction", "Rails run off in every direction. One of them is humming."),
        place(
            "Pillar Hall",
            "The roof stands on columns of salt, each licked thin at about the height of your head.",
        ),
        place("Pump House", "The great beam has rusted solid, but you can still hear it working."),
        place("Weighing Floor", "The company's scales read eleven pounds light with nothing on them."),
        place("Rose Gallery", "The salt here is pink and veined, and unpleasantly warm to the touch."),
        place("Canary Loft", "Dozens of little cages, every door bent open from the inside."),
        place("Old Workings", "The pick marks are tiny, and all of them were made from the other side."),
        place(
            "Mirror Lake",
            "A plank crosses brine so still that you seem to walk between two roofs. Your \
             reflection lags.",
        ),
        place("Timber Yard", "Pit props lie stacked in the dark. Some have put out long white leaves."),
        place("Pay Office", "The shutter is down. A notice lists the fines for lateness, singing and death."),
        place("Fossil Cut", "A ribcage arches over the tunnel. The miners hung their coats on it."),
        place(
            "Winding Room",
            "A cable as thick as your waist runs into the floor, and twitches like a fishing line.",
        ),
        place(
            "Boiling Pans",
            "Iron pans the size of barns, crusted white. Bare footprints cross one of them.",
        ),
        place("Air Door", "A leather flap sighs in, and after a long while sighs out."),
        place(
            "Surveyor's Halt",
            "A plan of the mine is pinned to a trestle. The lowest level has been scribbled out so \
             hard that the paper tore.",
        ),
    ],
    traps: [
        cued("Creaking Stope", "The props are bowed like drawn bows.", "A slab lets go of the roof."),
        cued(
            "Needle Crawl",
            "The way narrows to a tube lined with crystals.",
            "They open your knees, and salt the wounds.",
        ),
        cued(
            "Sour Dip",
            "The floor sinks, and your flame sinks with it.",
            "The bad air claws at your chest.",
        ),
        cued(
            "Runaway Incline",
            "A steep track, with no room to stand beside it.",
            "An empty tub comes out of the dark at speed.",
        ),
    ],
    lairs: [
        cued(
            "Condemned Seam",
            "The boards that sealed it lie on the outside, snapped.",
            "Chalked by the {} tunnel: GOOD TOOLS IN THERE. LEAVE THEM.",
        ),
        cued(
            "Rescue Station",
            "The rescuers made their stand here, with the best gear in the mine.",
            "Steel glints to the {}, and something large shifts in front of it.",
        ),
        cued(
            "Deep Smithy",
            "The forge is cold. Its last piece of work was never collected.",
            "From the {} comes the sound of a blade being slowly sharpened.",
        ),
        cued(
            "Midden",
            "Boots, belts and buckles, sorted neatly by size.",
            "Drag marks lead {}. Whoever made them was well armed.",
        ),
    ],
    shrines: [
        cued(
            "Miners' Chapel",
            "Altar, candles and saint are all cut from salt.",
            "The saint's worn hand is cool on your brow.",
        ),
        cued(
            "Sweet Spring",
            "One thread of fresh water, with a tin cup on a chain.",
            "You drink until the thirst lets go.",
        ),
        cued("Surgeon's Nook", "A cot, a saw, and one last clean bandage.", "You leave the saw where it is."),
        cued("Daylight Shaft", "A coin of sky, very far up.", "You stand in the sun until it moves on."),
    ],
    caches: [
        cued(
            "Smugglers' Hole",
            "Untaxed goods, and a pack of cards with five aces.",
            "Your flame leans towards a crack in the {} wall; it is worth a search.",
        ),
        cued(
            "Union Room",
            "Twelve stools and a banner, hidden from the company.",
            "Clasped hands are scratched on the {} wall, for those who search.",
        ),
        cued(
            "Geode",
            "You stand inside a jewel. Somebody used to eat lunch here.",
            "The {} wall rings hollow. A search might show why.",
        ),
        cued(
            "Foreman's Snug",
            "An armchair, a spyhole and a shelf.",
            "Boot prints walk straight into the {} wall. You could search it.",
        ),
    ],
    gates: [
        place(
            "Main Shaft",
            "The ladder has rungs enough for going down, if you do not mind their coming away in \
             your hands.",
        ),
        place("Ore Chute", "A polished throat in the floor. Nothing that went down it has ever come up."),
        place("Last Winch", "The rope will bear one more descent, and no return."),
    ],
    lesser: [
        creature("Brine Rat", "Pickled, and no slower for it.", ["nip", "scrabble"], Nimble),
        creature(
            "Knocker",
            "It taps to warn of a roof fall, then arranges one.",
            ["tap", "rockfall"],
            Heavy("The Knocker raps three times on the roof."),
        ),
        creature("Pale Centipede", "You have yet to see the other end.", ["pinch", "sting"], Venomous),
        creature("Thirst", "A miner's clothes, with only a dryness inside.", ["clutch", "parch"], Draining),
        creature("Salt Crab", "It wears a helmet that it did not buy.", ["claw", "butt"], Armoured),
        creature("Firedamp", "A blue flicker, looking for your lamp.", ["singe", "flare"], Wild),
        creature("Lamp Moth", "As wide as a door, and furious with the dark.", ["buffet", "dive"], Nimble),
        creature("Cured Hewer", "Two centuries dead, and still in work.", ["jab", "wild swing"], Wild),
    ],
    greater: [
        creature(
            "Salt Golem",
            "Every step leaves a little of it behind.",
            ["fist", "avalanche"],
            Heavy("The Salt Golem lifts both arms to the roof."),
        ),
        creature("Blind Pit Pony", "It has found something to eat down here.", ["bite", "kick"], Wild),
        creature("Brine Leech", "It used to be the size of a thumb.", ["rasp", "latch"], Draining),
        creature("Iron Deputy", "The company's answer to the union.", ["cudgel", "clamp"], Armoured),
        creature(
            "Seam Wyrm",
            "The richest vein in the mine, until it woke.",
            ["snap", "caustic spit"],
            Venomous,
        ),
        creature(
            "Widow in White",
            "She came to look for her husband, and anyone will do.",
            ["nails", "shriek"],
            Nimble,
        ),
        creature(
            "Boring Engine",
            "Nobody has stoked it for years.",
            ["grind", "full steam"],
            Heavy("The Boring Engine backs up, whistling."),
        ),
    ],
    keys: [
        ("Deputy's Key", "Stamped NOT TO BE TAKEN BELOW."),
        ("Crusted Key", "More salt than iron by now."),
        ("Brass Tally", "Number 41. It fits a slot in a door."),
        ("Winch Handle", "Its square end would turn a lock."),
    ],
    weapons: [
        ("Silver Pick", "Presented for fifty years' service, and never used."),
        ("Shot Hammer", "It strikes with a smell of gunpowder."),
        ("Rescue Axe", "Made for getting through things in a hurry."),
        ("Crystal Knife", "Every cut comes ready salted."),
    ],
    garments: [
        ("Pit Helmet", "Dented, which shows that it works."),
        ("Leather Backskin", "Worn smooth by a lifetime of chutes."),
        ("Saint's Medal", "She looks after those who work in the dark."),
    ],
    potion: ("Cold Tea", "Black, sweet and stronger than the props."),
};
