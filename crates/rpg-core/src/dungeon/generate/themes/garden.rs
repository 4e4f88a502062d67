//! A palace garden that has been left to itself.

use super::theme::Style::{Armoured, Draining, Heavy, Nimble, Venomous, Wild};
use super::theme::{Quest, Theme, creature, cued, place};
use crate::dungeon::model::Direction;

pub(super) const GARDEN: Theme = Theme {
    onward: Direction::North,
    stairs: None,
    defeat: "By spring you will be doing wonders for the roses.",
    quests: [
        Quest {
            title: "The Briar Crown",
            start: place(
                "Lodge Gates",
                "The queen ordered that nothing in her garden should ever be cut. That was sixty years \
                 ago, and yesterday the hedge ate the mill.",
            ),
            goal: place(
                "Rose Throne",
                "Every stem in the garden begins here, in the folds of a rotted gown.",
            ),
            boss: creature(
                "Queen Eglantine",
                "It is hard to say where she stops and the roses start.",
                ["sceptre", "thorn"],
                Venomous,
            ),
            victory: "You cut one rose. With a long sigh, sixty autumns arrive at once.",
        },
        Quest {
            title: "The Endless Party",
            start: place(
                "Carriage Sweep",
                "Your brother came here for one dance, seven years ago. You can hear the band from the \
                 gate, still playing it.",
            ),
            goal: place(
                "Dancing Lawn",
                "The guests have worn a trench in the turf. Their host stands in the middle, beating \
                 time.",
            ),
            boss: creature(
                "Lord Foxglove",
                "He cannot bear it when people leave early.",
                ["cane", "flourish"],
                Nimble,
            ),
            victory: "The music stops. Your brother limps over, and says that he was just coming.",
        },
        Quest {
            title: "The Winter Seed",
            start: place(
                "Frozen Stile",
                "It is June everywhere but here. The frost spreads by a field a day from this garden, \
                 and the harvest is in its way.",
            ),
            goal: place(
                "Ice House",
                "A white tree grows from the pit, and snow falls upward from its branches.",
            ),
            boss: creature(
                "Gaffer Rime",
                "The head gardener. He has finally got rid of the weeds.",
                ["rake", "hard frost"],
                Heavy("Gaffer Rime takes a long, cold breath."),
            ),
            victory: "The white tree comes down. All round you, things begin to drip.",
        },
    ],
    landings: [
        cued(
            "Summer House",
            "Wicker chairs, and a jug of something still cold.",
            "You put your feet up until the aches fade.",
        ),
        cued(
            "Camomile Bank",
            "A soft green slope, loud with ordinary bees.",
            "You doze off, and wake mended.",
        ),
        cued(
            "Kitchen Garden",
            "Against all odds, the peaches are only peaches.",
            "You eat until you feel like yourself.",
        ),
    ],
    halls: [
        place(
            "Yew Walk",
            "The hedges are clipped into courtiers. They were bowing the other way a moment ago.",
        ),
        place("Orangery", "The trees have put their elbows through the glass. The fruit turns to watch you."),
        place("Sundial Court", "The motto says IT IS LATER THAN YOU THINK. The shadow points at you."),
        place("Lily Pond", "The pads are as wide as tables, and one is laid for tea."),
        place("Croquet Lawn", "A game has been left half played. The hoops are ribs."),
        place("Potting Shed", "Each pot has a label, and each label has a surname."),
        place("Statue Ring", "Nine marble nymphs, all with their hands over their ears."),
        place("Fernery", "Green dusk, and the small wet sound of fronds unrolling."),
        place(
            "Dry Fountain",
            "The dolphins cough up a little moss. The coins in the basin have all been bitten.",
        ),
        place("Sham Ruin", "It was built to look abandoned, and has had the last laugh."),
        place("Aviary", "The birds are long gone, but the ivy has learnt their songs."),
        place("Knot Garden", "Low box hedges spell a word that you are glad you cannot read from here."),
        place("Pet Cemetery", "Fido, Pompey, Mr Tibbs. The last stone is eleven feet long."),
        place("Wisteria Tunnel", "The blossom hangs to your shoulders, and strokes them as you pass."),
        place("Bandstand", "Bindweed has got into the tuba, and breathes there."),
        place("Melon Frames", "Under the misted glass, round things are dreaming."),
    ],
    traps: [
        cued(
            "Nettle Bed",
            "They are taller than you, and they lean in.",
            "They find every gap in your clothes.",
        ),
        cued("Bramble Arch", "Scraps of fine cloth hang from the thorns.", "The arch takes its toll."),
        cued(
            "Chestnut Avenue",
            "The branches creak, though there is no wind.",
            "The trees have excellent aim.",
        ),
        cued(
            "Joke Fountains",
            "The old king loved to soak his guests. The pipes now run from the boiler.",
            "A flagstone clicks.",
        ),
    ],
    lairs: [
        cued(
            "Tool House",
            "Everything sharp was locked in here, with something to mind it.",
            "To the {}, good steel hangs on a wall. The grass on the way is trampled flat.",
        ),
        cued(
            "Bear Pit",
            "Many champions were lowered in. Their equipment is still here.",
            "A sign points {}: DO NOT FEED. Beyond it lies somebody's weapon.",
        ),
        cued(
            "Poison Border",
            "Each plant has a cage of its own. The largest is open.",
            "No birds sing to the {}, where a blade stands upright in the earth.",
        ),
        cued(
            "Shell Grotto",
            "Offerings are heaped before a deep, wet niche.",
            "Something snores to the {}, on a bed that clinks.",
        ),
    ],
    shrines: [
        cued(
            "Physic Garden",
            "The herbs are labelled with what they cure.",
            "You find one marked EVERYTHING ELSE.",
        ),
        cued("Wishing Well", "It has one wish left, and a small one.", "You wish that it hurt less."),
        cued("Bee Boles", "Straw hives doze in the wall.", "The bees spare you a piece of comb."),
        cued(
            "Old Apple Tree",
            "It was here before the garden, and takes no part in it.",
            "It drops an apple into your hand.",
        ),
    ],
    caches: [
        cued(
            "Lovers' Arbour",
            "Two glasses, and a great many initials.",
            "A ribbon is caught in the leaves to the {}. A search might find a gap.",
        ),
        cued(
            "Hermit's Cell",
            "The hermit was hired by the year, and lived rather well.",
            "A thread of path ends at the ivy to the {}. You could search behind it.",
        ),
        cued(
            "Children's Den",
            "NO GROWN-UPS, says the board, but they left their stores.",
            "A toy soldier stands guard to the {}, over nothing, unless you search.",
        ),
        cued(
            "Still Room",
            "Copper pipes, and a smell of summer.",
            "Wasps come and go through the greenery to the {}. It deserves a search.",
        ),
    ],
    gates: [
        place(
            "Ha-Ha",
            "The lawn ends in a sheer drop to the next. It is a joke that works in only one \
             direction.",
        ),
        place("Closing Hedge", "There is a gap ahead, and it is healing. It will not open twice."),
        place("Rotten Bridge", "It has one crossing left in it."),
    ],
    lesser: [
        creature("Peacock", "All those eyes are real.", ["peck", "spur"], Nimble),
        creature("Scarecrow", "It has run out of crows.", ["swat", "flail"], Wild),
        creature("Court Wasp", "Drunk on windfalls, and looking for a quarrel.", ["bump", "sting"], Venomous),
        creature("Mistletoe", "It would like a kiss.", ["tangle", "take root"], Draining),
        creature("Prize Snail", "First in its class, eleven years running.", ["rasp", "shell"], Armoured),
        creature(
            "Mandrake",
            "Somebody pulled it halfway up.",
            ["kick", "scream"],
            Heavy("The Mandrake fills its lungs."),
        ),
        creature("Stone Cherub", "It has been holding that bow for a long time.", ["bow", "arrow"], Wild),
        creature("Black Swan", "It can break your arm, and has been told so.", ["beak", "wing"], Nimble),
    ],
    greater: [
        creature(
            "Topiary Lion",
            "Sixty years without a trim.",
            ["paw", "pounce"],
            Heavy("The Topiary Lion crouches, rustling."),
        ),
        creature(
            "Lawn Roller",
            "Half a ton of iron, with a love of flatness.",
            ["nudge", "flatten"],
            Armoured,
        ),
        creature(
            "Pitcher Queen",
            "Something in armour is dissolving inside her.",
            ["tendril", "sip"],
            Draining,
        ),
        creature("Nightshade", "Tall, dark and very attentive.", ["caress", "berry"], Venomous),
        creature("White Hart", "It has been hunted often enough to learn how.", ["hoof", "antlers"], Nimble),
        creature("Compost King", "Everything comes to him in the end.", ["slop", "heave"], Wild),
        creature(
            "Walking Willow",
            "It is not weeping now.",
            ["switch", "bough"],
            Heavy("The Walking Willow bends far back."),
        ),
    ],
    keys: [
        ("Verdigris Key", "It leaves your fingers green."),
        ("Gardener's Key", "On a loop of hairy string."),
        ("Thorn Key", "It grew in this shape."),
        ("Gilt Key", "For guests of the better sort."),
    ],
    weapons: [
        ("Billhook", "The whole garden flinches."),
        ("Silver Shears", "They close with a sound like a verdict."),
        ("Boar Spear", "The crossbar has tooth marks."),
        ("Blackthorn Staff", "It has changed sides."),
    ],
    garments: [
        ("Hedger's Gloves", "They reach to the shoulder."),
        ("Beekeeper's Veil", "The world looks calmer through it."),
        ("Waxed Coat", "There is a toffee in the pocket."),
    ],
    potion: ("Elder Cordial", "The label says only GOOD YEAR."),
};
