//! A tower of clocks and telescopes.

use super::theme::Style::{Armoured, Draining, Heavy, Nimble, Venomous, Wild};
use super::theme::{Quest, Theme, creature, cued, place};
use crate::dungeon::model::Direction;

pub(super) const TOWER: Theme = Theme {
    onward: Direction::North,
    stairs: Some("up"),
    defeat: "Somewhere in the tower, a very small clock stops.",
    quests: [
        Quest {
            title: "Ten to Midnight",
            start: place(
                "Porter's Lodge",
                "It has been ten to midnight in the town for three weeks. The bread will not rise, and \
                 nobody can get to sleep or finish dying.",
            ),
            goal: place(
                "Great Escapement",
                "Behind the clock face a wheel as tall as a house strains against one thin, braced arm.",
            ),
            boss: creature(
                "Master Orlo",
                "He was told that he would die at midnight, and he is a practical man.",
                ["file", "dead beat"],
                Armoured,
            ),
            victory: "The wheel turns. Twelve strokes roll over the roofs, and then it is tomorrow.",
        },
        Quest {
            title: "The Stolen Moon",
            start: place(
                "Tideless Stair",
                "The moon went missing on a Tuesday. Since then, a silver light has been leaking from \
                 the top of this tower.",
            ),
            goal: place(
                "Open Dome",
                "The moon hangs in a net of chains, no bigger than a hay cart, and very frightened.",
            ),
            boss: creature(
                "Doctor Selene",
                "She only wanted a closer look.",
                ["dividers", "eclipse"],
                Heavy("Doctor Selene draws a shutter across the moon."),
            ),
            victory: "The chains part. The moon bumps once against the dome, and rises.",
        },
        Quest {
            title: "The Thirteenth Hour",
            start: place(
                "Ringers' Porch",
                "Each night the bell strikes thirteen, and each morning there is one house fewer in the \
                 town. Yours is next in the street.",
            ),
            goal: place(
                "Belfry",
                "Twelve bronze bells hang in a ring. The thirteenth is black, and has its feet on the \
                 floor.",
            ),
            boss: creature(
                "Great Tom",
                "Cast from melted grave rails, and always hungry on the hour.",
                ["clapper", "toll"],
                Wild,
            ),
            victory: "The bell cracks from lip to crown. Below, lost houses are shouldering back into their \
                      streets.",
        },
    ],
    landings: [
        cued(
            "Winder's Bunk",
            "A hammock is slung between two beams, well clear of the works.",
            "The ticking rocks you to sleep for a while.",
        ),
        cued(
            "Sunny Ledge",
            "The town lies below like a spilt box of toys.",
            "You rest, and the wind dries your cuts.",
        ),
        cued(
            "Common Room",
            "Deep chairs, a low fire, and a sign that asks for silence.",
            "You sink into a chair, and rise a new person.",
        ),
    ],
    halls: [
        place("Hall of Dials", "A hundred clocks, and no two agree. They hush as you come in."),
        place("Orrery", "Brass planets sweep past at head height. There is one more than you were taught."),
        place(
            "Chart Room",
            "The constellations have been corrected in red ink. Outside, the stars have obeyed.",
        ),
        place("Lens Grindery", "Glass dust lies like frost. An enormous eye blinks in a lens, and is yours."),
        place(
            "Sand Store",
            "Sacks of hours, waiting for their glasses. One has split, and the mouse beside it is \
             very old.",
        ),
        place("Lecture Theatre", "The proof runs over three blackboards, and ends in the word RUN."),
        place("Weight Shaft", "Lead weights sink past on their chains, slow as bad news."),
        place(
            "Cuckoo Gallery",
            "Little doors line both walls. Behind each, something is holding its breath.",
        ),
        place("Almanac Press", "Next year's edition is set in type. It is very short."),
        place(
            "Camera Obscura",
            "The town moves silently on a white table. You see yourself arriving at the tower.",
        ),
        place("Apprentices' Bench", "Six stools, six eyeglasses, and six neat heaps of dust."),
        place("Water Clock", "Drops climb from the lower basin to the upper, one by one."),
        place("Comet Register", "Ledgers of arrivals and departures. One entry is marked OVERDUE."),
        place("Oil Cellar", "The casks are labelled by vintage. The floor has been tasting them."),
        place("Meridian Room", "A brass line divides the floor. It is noticeably later on the far side."),
        place("Puppet Track", "Painted saints queue on a rail, waiting to go out and be noon."),
    ],
    traps: [
        cued("Pendulum Walk", "A narrow bridge, and a regular draught.", "You mistime it by very little."),
        cued(
            "Gear Train",
            "The only way through is between the teeth.",
            "A cog takes your sleeve, and some of the arm.",
        ),
        cued(
            "Burning Glass",
            "A lens fills the window, and the floor is ruled with scorch marks.",
            "The bright spot finds you.",
        ),
        cued("Spring Loft", "Coils of blue steel tremble in their racks.", "One lets go like a whip."),
    ],
    lairs: [
        cued(
            "Failed Inventions",
            "Everything here worked, but not as intended.",
            "A label on the {} door reads VALUABLE. DO NOT WAKE.",
        ),
        cued(
            "Prize Cabinet",
            "The guild's finest work lies on velvet, with its keeper.",
            "To the {}, something heavy paces round something bright.",
        ),
        cued(
            "Duelling Loft",
            "Scholars settled their footnotes here.",
            "Through the {} arch you see a fine weapon, and what became of the last to reach for it.",
        ),
        cued(
            "Sealed Workshop",
            "The bench is bolted down, and so was the thing on it.",
            "The {} door is dented from within. The best tools were kept there.",
        ),
    ],
    shrines: [
        cued(
            "Slow Room",
            "A clock on the mantel runs gently backwards.",
            "Your latest wounds have not happened yet.",
        ),
        cued(
            "Star Bath",
            "A copper tub, set under a skylight to fill.",
            "The starlight stings, and then soothes.",
        ),
        cued(
            "Menders' Alcove",
            "Tiny jointed arms wait over a chair.",
            "They stitch you up, and polish a button.",
        ),
        cued("Dovecote", "Warm, dim and full of murmuring.", "For a few minutes nothing wants to hurt you."),
    ],
    caches: [
        cued(
            "Leap Day",
            "A room that is left out of most plans.",
            "The {} wall is one panel too long. A search might account for it.",
        ),
        cued(
            "Inside the Case",
            "An apprentice has made a den behind the pendulum.",
            "A tall clock on the {} wall has worn hinges and no hands. Search it.",
        ),
        cued(
            "Bursar's Closet",
            "So this is where the telescope fund went.",
            "A scrape curves out from the {} bookcase, inviting a search.",
        ),
        cued(
            "Lost Hour",
            "It has been here ever since the clocks went forward.",
            "Something ticks inside the {} wall, if you care to search.",
        ),
    ],
    gates: [
        place("Counterweight", "Cut the cord and the platform will go up. It will not come down again."),
        place("Ratchet Stair", "The steps turn upward with a click, and only upward."),
        place(
            "Minute Hand",
            "It passes the window on its way to the next floor. Step on, and there is no stepping \
             back.",
        ),
    ],
    lesser: [
        creature("Cuckoo", "It has come off its spring.", ["peck", "on the hour"], Nimble),
        creature(
            "Quarter Jack",
            "A tin man with a hammer, and no bell but you.",
            ["tap", "chime"],
            Heavy("The Quarter Jack whirrs, and draws back its hammer."),
        ),
        creature("Mercury Adder", "It escaped from a barometer.", ["lash", "quicksilver"], Venomous),
        creature("Idle Hour", "It takes your time, and keeps it.", ["drag", "while away"], Draining),
        creature("Brass Beetle", "Jewelled in seventeen places.", ["nip", "ram"], Armoured),
        creature("Loose Spring", "Years of tension, with nowhere to go.", ["flick", "uncoil"], Wild),
        creature("Deathwatch", "The ticking that is not a clock.", ["gnaw", "rot"], Venomous),
        creature("Sleepless Student", "He thinks that you are the examiner.", ["slap", "thrown book"], Wild),
    ],
    greater: [
        creature(
            "Noon Knight",
            "He has ridden out daily for a century, and never had an opponent.",
            ["sword", "tilt"],
            Heavy("The Noon Knight rolls back along his rail."),
        ),
        creature("Fallen Star", "It was kept in a jar, and remembers.", ["scorch", "nova"], Wild),
        creature("Emeritus", "He lives on the youth of others.", ["cane", "reminisce"], Draining),
        creature(
            "Lead Sentinel",
            "Cast from the weights of stopped clocks.",
            ["shove", "dead weight"],
            Armoured,
        ),
        creature("Scorpio", "It has climbed down from the zodiac.", ["pincer", "sting"], Venomous),
        creature("Afterimage", "It knows all your moves but the newest.", ["old trick", "regret"], Nimble),
        creature(
            "Tin Reaper",
            "The figure that comes out last.",
            ["haft", "harvest"],
            Heavy("The Tin Reaper turns its hourglass over."),
        ),
    ],
    keys: [
        ("Winding Key", "As long as your forearm."),
        ("Star Key", "Its wards are the shape of the Plough."),
        ("Missing Cog", "Some door is incomplete without it."),
        ("Proctor's Key", "It has a disapproving weight."),
    ],
    weapons: [
        ("Hour Hand", "Four feet of blued steel, and it comes to a point."),
        ("Meteor Knife", "Still warm from the journey."),
        ("Pendulum Blade", "It wants to swing."),
        ("Bell Hammer", "Whatever it hits rings true."),
    ],
    garments: [
        ("Doctor's Gown", "Padded against criticism."),
        ("Dial Plate", "Enamel on copper, and just your size."),
        ("Spare Minute", "Kept in a locket, for when you need it."),
    ],
    potion: ("Bottled Morning", "It tastes of having slept well."),
};
