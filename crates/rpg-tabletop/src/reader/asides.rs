//! The clauses that have no bearing on a fight without a map, as [phrases](super::phrase).
//!
//! Whatever is not here or in the [grammar](super::grammar) is left out, so a phrase is added only for what the rulings
//! set aside: movement, senses, light, cover, ability checks, escapes, and what comes after the battle.

/// Parts of an action that is otherwise modelled.
pub(super) const DETAILS: &[&str] = &[
    // Reach and sight.
    "[or|and] (reach|range|ranged) # [#] feet",
    "hit",
    "in that (area|line|cone)|in (area|line|cone)",
    "of $i choice|and aware of it|[that] $i can see|that can (see|hear) ($i [_]|[magical] _)",
    "(centered on|originating from) [that] point|when song start",
    "_ spread around corner",
    "it area is (lightly|heavily) obscured",
    "to do so $i must see attacker and is wielding melee weapon",
    "$i must is able to see attacker",
    "against (it|same target)",
    "if it can|while flying|if it has _ drawn|if $i is grappling creature|before or after teleporting",
    "when it _ _ is available",
    "can attack like _ [or _]",
    // What the figures include.
    "(melee weapon deal one extra die of it damage when $i hit with it\
     |when $i hit with (metal melee|any) weapon (it|weapon) deal extra $harm\
     |[any metal melee weapon $i wield] deal extra $harm on hit\
     |double it damage dice on strength-based weapon attack) included in attack",
    "{bonus} to hit with shillelagh",
    "$if $i is in object form target is subjected to it adhesive trait",
    "on (success|successful save) $i drop to 1 $hp instead",
    "$i die only if it start it turn with 0 $hp and doesn't regenerate",
    "$target die if this (effect|attack) reduce it $hp maximum to 0",
    "on success effect end [on $target]|if save is successful effect end on it",
    "instead of {conditions} condition",
    "isn't (flung away or|knocked|) {conditions}",
    "after $time it succeed automatically|this benefit last until end of turn|as if concentrating on spell",
    "it can't use this trait if it has incapacitated condition",
    "that isn't currently affected by this breath",
    "being underwater doesn't grant resistance (to|against) this [{type}] damage",
    "it last for $time or until strong wind disperse it",
    "can utter * whenever nonhostile creature * make attack roll or save",
    "creature can benefit from only one _ die at time",
    "is large|if $i lack room to is large it attain *",
    // Nobody escapes, and nobody spends an action to free, wake or douse another.
    "[as action] $target can make dc # strength check (bursting|escaping from) webbing on success",
    "webbing (can also is attacked and destroyed|has) ac # (hp #|# $hp) vulnerability to fire damage [and] immunity to {types} damage",
    "effect also end if webbing is destroyed",
    "another creature can use action to shake $target awake",
    "ability check made to escape this grapple has disadvantage",
    "emptying _ of holy water on $target [also] end effect (on it|early)",
    "[as action] creature $near can pull * out of it by (taking action to make|succeeding on) dc # strength [_] (check|and succeeding)",
    "from (one of # _|all # _|both [of $i front] _)",
    "$i has # _ each of which can grapple [only] one target",
    "$i can't use same _ on another target",
    "(unable to breathe|is suffocating|at risk of suffocating) [unless it can breathe water]",
    // Spells.
    "requiring (no|only) [_ or] [_|spell] component|it (need|require) (only verbal|no material) component to cast it spell",
    "has following [_] spell prepared|can innately cast following spell|cast one of following spell",
    "using same spellcasting ability as spellcasting",
    // Legendary actions.
    "only one legendary action option can is used at time and only at end of another creature turn",
    "regain (spent legendary action|all expended use) at start of $turns",
    "immediately after another creature turn $i can expend use to take one of following action",
];

/// Outcomes, and whole traits.
pub(super) const ASIDES: &[&str] = &[
    // Movement.
    "[can] [then] (move|fly|flie|swim|jump|long jump) up to (# feet|[half] it [_] speed [or _ speed]) \
     [[straight] toward (enemy|hostile creature) [that] it can (see|sense)|by spending # feet of movement] \
     [without provoking opportunity attack]",
    "[can] [magically] teleport [it [and up to # willing creature *|or willing _ $near]] \
     [along with any equipment * carrying] (up to # feet to unoccupied space|to location * up to # mile away)",
    "if within # feet of * tree $i teleport to *  * tree",
    "once on it turn $i can use # feet of it movement to step magically into * and emerge from * * tree",
    "both tree must is large or bigger",
    "(is|and is) (pushed|pulled|flung) [up [to]] ([#] feet [straight] (away [from $i]|toward $i)|[# feet] out of $i space [into *]) \
     [in random direction]",
    "{me} (pushe|pull|move) ($target|each creature grappled by it) [up to] # feet straight (away from|toward) it",
    "must succeed on strength contest against $i or is pulled up to # feet toward $i",
    "if thrown target strike * $target take $harm for every # feet it was thrown",
    "if $target is thrown at another creature that creature must succeed on {save} or take same damage and is knocked prone",
    "[has it] speed ((is reduced|decrease) by # feet|is halved|(is|reduced to) 0)",
    "partially freeze|can't teleport",
    "[can] (take|[use bonus action to] take|use) (dash|disengage|hide) [[or|and] (disengage|hide)] [or hide] action [on each of it turn]",
    "on each of it turn|while in dim light or darkness|at end of this movement",
    "doesn't provoke opportunity attack when it (flie|move) out of enemy reach",
    "for each head $i has beyond one it get extra reaction that can is used only for opportunity attack",
    "[if $i has climb speed $i] can (climb difficult|move across and climb icy) surface * without needing to make ability check",
    "difficult terrain composed of ice or snow doesn't cost it extra _",
    "ground in # feet emanation originating from $i is difficult terrain",
    "ignore movement restriction caused by _",
    "needn't spend extra movement to move creature it is grappling",
    "long jump is up to # feet and it high jump is up to # feet with or without running start",
    "with # feet running start|jump distance is determined using it _ rather than it _",
    "can move through (space as narrow as # inch [wide] without (squeezing|expending extra movement to do so)\
     |any opening large enough for tiny _|other creature and object as if they were difficult terrain)",
    "it take $harm if it end it turn inside object",
    "can (enter [hostile] (creature|enemy) space and stop there|occupy another creature space and vice versa)",
    "can burrow through (nonmagical unworked earth and stone|solid rock at half it burrow speed and leave * in it wake)",
    "while doing so $i doesn't disturb material it move through",
    "[and up to # willing creature $near] [can] [magically] (enter|shift|teleport) \
     (from material plane to ethereal plane|[to] ethereal plane from material plane) or vice versa",
    "to do so $i must has heartstone in it possession",
    // Breath, and the weather.
    "$i can breathe (air and water|only underwater)",
    "[while out of water] $i can hold it breath for $time [outside water]",
    "it (need to|must) is submerged at least once every $time to avoid suffocating [outside water]",
    "for every # feet $i move in water or for every gallon of water splashed on it it take $harm",
    "take $harm for every # feet $i move in water or for every gallon of water splashed on it",
    "take $harm (when|if) it (end it turn in running water|start it turn in sunlight)",
    "has (following|these) (flaw|weaknesse)|can't enter residence without invitation from *",
    "is destroyed if piercing weapon made of wood is driven into it heart while it is incapacitated in it resting place",
    // Senses, light and speech.
    "can't use it blindsight while deafened [and unable to smell]",
    "magical darkness doesn't impede $i darkvision",
    "[while ablaze $i] shed bright light in # [to #] feet radius and dim light (for|in) additional (# feet|number of feet *)",
    "can alter radius|[can] set it ablaze or extinguish it flame|set it ablaze or extinguishe it flame",
    "while $i remain motionless [and isn't flying|without *] it is indistinguishable from *",
    "[while in contact with web $i] know [exact] location of any other creature in contact with same web",
    "can pinpoint [by scent] location of * [and stone [such as coin and gem]] $near",
    "can see # feet into ethereal plane (when it is|while) on material plane [and vice versa]",
    "sense magic $near [at will]|this trait otherwise work like detect magic spell but isn't it magical",
    "can mimic (simple sound it has heard such as *|animal sound and humanoid voice)",
    "(creature that hear sound can tell they|hearer can discern sound) is imitation [only] with successful dc # wisdom insight check",
    "can communicate with beast and plant as if they shared language",
    "can magically (communicate|transmit) simple * and image * that can understand language",
    "this form of telepathy doesn't allow * respond",
    "can magically (command any|control) shark $near using _ telepathy",
    "while $i is on same plane of existence as it master [it can magically convey * and] two [of them] can communicate telepathically *",
    "if creature [$i can see] communicate telepathically with $i $i learn creature greatest desire [if $i can see creature]",
    "know if it hear lie|can perfectly recall any path it has traveled",
    "make {abilities} _ check",
    "has proficiency in one skill of _ choice and has advantage whenever it make ability check using that skill",
    "when one of $i head is asleep it other head is awake|while $i sleep at least one of it head is awake",
    "is immune to [scrying and to] any effect that would sense it emotion [or] read it thought \
     [or detect it location|as well as any divination spell that it refuse]",
    "wisdom insight check made to ascertain $i intention or sincerity (has|is made with) disadvantage",
    "thought can't is read by any mean and other creature can communicate * only if it allow them",
    "magically read surface thought of one creature $near",
    "effect can penetrate barrier but * * block it",
    "while target is in range $i can continue reading it thought as long as $i concentration isn't broken",
    "while reading target mind",
    "touche creature and magically know creature current emotional state",
    "if target fail {save} $i also know creature alignment|{me} know target emotion and alignment",
    "{kinds} automatically fail save",
    "when bright light or creature is $near it emit shriek audible $near",
    "continue to shriek until * and for {roll} of $i turn afterward",
    "is given quarry by it summoner|know direction and distance to it quarry * *|also know location of it summoner",
    "# feet radius cloud of ink extend all around $i if it is underwater",
    "area is heavily obscured for $time although * disperse ink|after releasing ink",
    "while invisible it leave no physical evidence of it passage so it can is tracked only by magic",
    // Shapes that change no figure.
    "(can use it action to polymorph|magically polymorph|shape-shift) (into|to resemble) * * * \
     (or back into|or it return to) it true [_] form [which is humanoid]",
    "[other than it size [and speed]] it [game] statistic [other than it (size [and ac]|ac)] is same in each form \
     [except for [it] speed [change noted]]",
    "any equipment $i (is wearing or carrying isn't transformed|wear or carrie is invisible with it)",
    "revert to it true form if it die",
    "cover it and anything it is wearing or carrying with magical illusion that make it look like * and humanoid shape",
    "(effect|illusion) end if $i take bonus action to end it or if it die",
    "change wrought by this effect fail to hold up to physical inspection",
    "for example $i could appear to has * but someone touching * feel *",
    "otherwise creature must take action to visually inspect illusion and succeed on dc # * check to discern that $i is disguised",
    // Objects and burdens.
    "deal double damage to object and structure",
    "(is considered to is large animal|count as one size larger) for purpose of determining it carrying capacity",
    "can't wear or carry anything",
    "flammable object (in (that area|aura) that isn't being worn or carried|that isn't being worn or carried in that area) (is ignited|ignite)",
    "explosion ignite flammable object in that area that isn't being worn or carried and it destroy $i weapon",
    "can eat through # inch thick nonmagical * in # round",
    "(hitomthe|hit or miss) _ magically return to $i hand * after ranged attack",
    "can grant resistance to fire damage to (anyone riding it|rider while it is on $i)",
    "has _ tail spike|used spike regrow when $i finishe long rest",
    // What no fighter here can do to it.
    "deal $harm to any creature grappling it",
    "is incapacitated while in area of antimagic field",
    "if targeted by dispel magic $i must succeed on constitution save against caster spell save dc or fall unconscious for $time",
    "is immune to any spell or effect that would alter it form|can't shape-shift",
    // After the battle.
    "[this] (reduction|poison|curse) [to target $hp maximum] last until \
     ($target finishe [short or] long rest|disease is cured|[it is] (removed|lifted) by * [curse] spell or (other|similar) magic)",
    "every $time that elapse $target must repeat save reducing it $hp maximum by {roll} on failure",
    "disease is cured on success|$target die if disease reduce it $hp maximum to 0",
    "it $hp maximum (decrease by {roll} [for] every $time that elapse|doesn't return to normal when finishing long rest)",
    "if curse reduce target $hp maximum to 0 target die and it body turn to dust",
    "gain no benefit from finishing [short] [rest xphb short] [or] [long] rest",
    "magical curse take effect whenever target take short or long rest filling * and dream",
    "humanoid slain by this attack rise $time later as _ under $i control unless humanoid is restored to life or it body is destroyed",
    "$i can has no more than # _ under it control at [one] time",
    "if $i die [outside *] it body (disappear|dissolve|disintegrate|turn to) * [and puff of smoke] \
     (leaving behind only equipment *|and it gain new body (instantly|in $time) reviving with all it $hp somewhere *)",
    "(if $i die [in nine hell] $i|$i that die in nine hell) (revive|come back to life|return to life) [with all it $hp] in $time \
     [and regain all it $hp] [unless it is killed by * spell [cast on that creature] or it remain is sprinkled with holy water]",
    "only wish spell can prevent this trait from functioning",
    "(if destroyed $i|[if it has phylactery] destroyed $i) (gain new body|reform) in $time [if it has spirit jar|if it heart is intact] \
     (reviving with all it $hp *|regaining all it $hp and becoming active again)",
    "new body appear (within|in) *",
    "if $target is killed by this damage it is absorbed into $i",
];
