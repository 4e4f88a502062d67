//! Playing a dungeon. Our own policies play it without building commands or events, unless someone watches.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::careful::Careful;
use super::counts::Counts;
use super::exact::{BestPlayer, DungeonTables, KnownSituation};
use super::following::Following;
use super::practised::Practised;
use super::rush;
use super::slip::slip;
use super::story::{CarefulStory, StoryRush};
use crate::dice::{Dice, SeededDice};
use crate::dungeon::model::{Direction, Dungeon, Plan};
use crate::dungeon::parse::Command;
use crate::dungeon::play::{DungeonGame, ResolvedCommand, State};
use crate::game::Log;
use crate::playout::{LONGEST_BATTLE, Played, Run, Stalemate, TURN_LIMIT, Tally, Watch};
use crate::solve::{Budget, Ending, Player, Policy, Side, SolveError, Stream, play_out};
use crate::{Game, Status};

/// Careful play tries for best play with this part of the budget.
const BEST_SHARE: u64 = 8;

type Watcher<'a, 'b> = Option<&'a mut Watch<'b, DungeonGame, Command>>;

pub(crate) struct DungeonPlayer {
    /// With nothing solved.
    tables: DungeonTables,
    /// `None` for the dungeon's own start.
    start: Option<DungeonGame>,
    policy: Policy<'static, DungeonGame, Command>,
    play: Play,
    stalemate: Stalemate,
}

enum Play {
    /// From the dungeon's own start.
    Best(Box<BestPlayer>),
    Careful(Box<Careful>),
    /// Careful play by the tabletop's rules.
    Practised(Box<Practised>),
    /// Careful play in a story that has choices or events.
    Story(Box<CarefulStory>),
    StoryRush(Box<StoryRush>),
    /// With its route from the dungeon's own start.
    Rush(Vec<Direction>),
    /// As the policy says.
    Own,
}

impl Policy<'static, DungeonGame, Command> {
    /// Takes the shortest way to the goal, picks up only keys, and never heals.
    pub fn rush() -> Self {
        let choose = |game: &DungeonGame| {
            let advice =
                Play::rush_from(&game.dungeon.0, &game.state).1.and_then(|next| game.command_for(next));
            advice.or_else(|| game.legal().into_iter().next()).unwrap_or(Command::Search)
        };
        Self::custom(choose).prepared_by(|DungeonGame { dungeon, .. }, mistakes, _| {
            let play = match dungeon.0.script.steers {
                true => Play::StoryRush(StoryRush::new(&dungeon.0, None).into()),
                false => Play::Rush(rush::route(&dungeon.0, &State::new(&dungeon.0), TURN_LIMIT)),
            };
            Ok(Box::new(DungeonPlayer::by(dungeon, mistakes, play)?))
        })
    }
}

impl Play {
    /// A rush from a game that goes on, and its first command.
    fn rush_from(plan: &Plan, state: &State) -> (Self, Option<ResolvedCommand>) {
        if !plan.script.steers {
            return (Self::Rush(Vec::new()), rush::advise(plan, state));
        }
        let rush = StoryRush::new(plan, Some(state));
        let command = rush.command(plan, state, &mut rush.start());
        (Self::StoryRush(rush.into()), command)
    }

    fn careful(dungeon: &Dungeon, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        Ok(match dungeon.0.is_tabletop() {
            _ if dungeon.0.script.steers => Self::Story(CarefulStory::new(dungeon, mistakes, budget)?.into()),
            true => Self::Practised(Practised::new(dungeon, mistakes, budget)?.into()),
            false => Self::Careful(Careful::new(dungeon, mistakes, budget)?.into()),
        })
    }
}

impl DungeonPlayer {
    pub(crate) fn new(
        mut tables: DungeonTables,
        start: Option<DungeonGame>,
        policy: Policy<'static, DungeonGame, Command>,
    ) -> Result<Self, SolveError> {
        let mut player =
            Self { tables: tables.afresh(), start, policy, play: Play::Own, stalemate: Stalemate::default() };
        if player.policy.is_best() {
            tables.win_from(player.start.as_ref())?;
            if player.start.is_none() {
                player.play = Play::Best(tables.into_player()?.into());
            }
        }
        Ok(player)
    }

    /// Best play if that is cheap, and otherwise by a plan. With no win to be had, a plan still shows where heroes die.
    pub(crate) fn careful(dungeon: &Dungeon, mistakes: f64, budget: &Budget) -> Result<Self, SolveError> {
        let cheap = budget.clone().with_work(budget.work() / BEST_SHARE);
        let mut tables = DungeonTables::new(dungeon).with_mistakes(mistakes).with_budget(cheap);
        let is_winnable = match dungeon.0.is_tabletop() {
            true => tables.win().map(|win| win > 0.0),
            false => tables.value(None).map(|value| value.win > 0.0 && value.turns < LONGEST_BATTLE as f64),
        };
        let play =
            match is_winnable.and_then(|is_winnable| is_winnable.then(|| tables.into_player()).transpose()) {
                Ok(Some(best)) => Play::Best(best.into()),
                Err(SolveError::Cancelled) => return Err(SolveError::Cancelled),
                _ => Play::careful(dungeon, mistakes, budget)?,
            };
        Self::by(dungeon, mistakes, play)
    }

    fn by(dungeon: &Dungeon, mistakes: f64, play: Play) -> Result<Self, SolveError> {
        let (tables, policy) = (DungeonTables::new(dungeon), Policy::random().slipping(mistakes));
        let player = Self { tables, start: None, policy, play, stalemate: Stalemate::default() };
        let trial = |stalemate: &mut Stalemate, limit, dice: &mut SeededDice| {
            Ok(player.game(&mut State::start(&dungeon.0, dice), limit, stalemate, dice, &mut None)?.turns)
        };
        Ok(Self { stalemate: Stalemate::from_trials::<SolveError>(player.turn_work(), trial)?, ..player })
    }

    fn game(
        &self,
        state: &mut State,
        limit: u64,
        stalemate: &mut Stalemate,
        dice: &mut SeededDice,
        watch: &mut Watcher<'_, '_>,
    ) -> Result<Played, SolveError> {
        let plan = &*self.tables.dungeon().0;
        let turns = match &self.play {
            Play::Best(best) => {
                let mut known = KnownSituation::default();
                self.play_by(state, limit, dice, watch, |state, has_slipped| {
                    if has_slipped {
                        known.forget_next();
                    }
                    best.choose(plan, state, &mut known)
                })
            }
            Play::Careful(careful) => {
                let mut place = careful.start();
                self.play_by(state, limit, dice, watch, |state, _| {
                    goes_on(stalemate, state).then(|| careful.command(plan, state, &mut place))?
                })
            }
            Play::Practised(practised) => {
                let mut progress = practised.start();
                self.play_by(state, limit, dice, watch, |state, _| {
                    goes_on(stalemate, state)
                        .then(|| practised.command(plan, state, &mut progress, stalemate.idle_rounds()))?
                })
            }
            Play::Story(story) => {
                let mut progress = story.start();
                self.play_by(state, limit, dice, watch, |state, _| {
                    goes_on(stalemate, state)
                        .then(|| story.command(state, &mut progress, stalemate.idle_rounds()))?
                })
            }
            Play::StoryRush(rush) => {
                let mut progress = rush.start();
                self.play_by(state, limit, dice, watch, |state, _| {
                    goes_on(stalemate, state).then(|| rush.command(plan, state, &mut progress))?
                })
            }
            Play::Rush(route) if self.policy.mistakes == 0.0 && watch.is_none() && self.start.is_none() => {
                rush::play(plan, state, route, limit, |state| goes_on(stalemate, state), dice)
            }
            Play::Rush(_) => self.play_by(state, limit, dice, watch, |state, _| {
                goes_on(stalemate, state).then(|| rush::advise(plan, state))?
            }),
            Play::Own => {
                let mut tables = self.tables.afresh();
                let following = Following::new(&self.policy, &mut tables);
                let mut game = DungeonGame::at(self.tables.dungeon().clone(), state.clone());
                let mut chooser = self.policy.chooser(Stream::of(dice, Side::Player));
                let choose =
                    |game: &DungeonGame, dice: &mut dyn Dice| following.choose(&mut chooser, game, dice);
                let played = play_out(&mut game, choose, limit, dice, watch.as_deref_mut())?;
                *state = game.state;
                played.turns
            }
        };
        let ending = Ending::of(state.status(plan));
        ending.inspect(|_| stalemate.end_battle());
        // With best play, a game with no win left counts as lost.
        let is_given_up = (self.policy.is_best() || matches!(self.play, Play::Best(_))) && turns < limit;
        Ok(Played { ending: ending.or(is_given_up.then_some(Ending::Lost)), turns })
    }

    /// Plays until the game ends, or `choose` gives no command, and returns the turns. `choose` is told whether the last
    /// command was a slip.
    fn play_by(
        &self,
        state: &mut State,
        limit: u64,
        dice: &mut SeededDice,
        watch: &mut Watcher<'_, '_>,
        mut choose: impl FnMut(&State, bool) -> Option<ResolvedCommand>,
    ) -> u64 {
        let (dungeon, mut turns, mut has_slipped) = (self.tables.dungeon(), 0, false);
        let game = |state: &State| DungeonGame::at(dungeon.clone(), state.clone());
        while turns < limit && state.status(&dungeon.0) == Status::Playing {
            let Some(meant) = choose(state, has_slipped) else { break };
            let slipped = slip(&dungeon.0, state, self.policy.mistakes, dice);
            has_slipped = slipped.is_some();
            let command = slipped.unwrap_or(meant);
            let before = watch.is_some().then(|| (game(state), command.clone()));
            state.execute(&dungeon.0, command, dice, &mut Log::discarded());
            if let Some((watch, (before, command))) = watch.as_mut().zip(before) {
                before.command_for(command).inspect(|command| watch(&before, command, &game(state)));
            }
            turns += 1;
        }
        turns
    }
}

/// Whether nothing has been done yet, whatever loot came up.
fn is_opening(plan: &Plan, state: &State) -> bool {
    let start = State::start(plan, &mut SeededDice::new(0));
    let is_unentered =
        |room| room == plan.start && state.visits.get(room).is_some_and(|visit| !visit.entered);
    state.visits.keys().all(is_unentered) && *state == State { visits: state.visits.clone(), ..start }
}

/// To be asked before each command of a game. False once its battle is a stalemate.
#[inline]
pub(super) fn goes_on(stalemate: &mut Stalemate, state: &State) -> bool {
    match state.combat.as_ref().map(|combat| (state.sides(combat), &combat.battle)) {
        Some((sides, battle)) => {
            stalemate.note([state.health.into(), sides.total_health(battle, sides.foes())])
        }
        None => stalemate.end_battle(),
    }
    !stalemate.is_reached()
}

impl Player<DungeonGame, Command> for DungeonPlayer {
    fn play(&self, run: Run, mut watch: Watcher<'_, '_>) -> Result<Tally, SolveError> {
        let plan = &*self.tables.dungeon().0;
        let mut counts = Counts::new(plan);
        let tally = Tally::of(&run, |dice| {
            let mut state =
                self.start.as_ref().map_or_else(|| State::start(plan, dice), |game| game.state.clone());
            let played =
                self.game(&mut state, run.turn_limit, &mut self.stalemate.clone(), dice, &mut watch)?;
            counts.add(&state, &played);
            Ok::<_, SolveError>(played)
        })?;
        Ok(counts.fill(tally, plan))
    }

    fn follow(&mut self, game: &DungeonGame, budget: &Budget) -> Result<Option<Command>, SolveError> {
        let (dungeon, state) = (self.tables.dungeon(), &game.state);
        // Best play is ready only for where it goes itself.
        if matches!(self.play, Play::Best(_)) && !is_opening(&dungeon.0, state) {
            self.play = Play::careful(dungeon, self.policy.mistakes, budget)?;
        }
        let command = match &mut self.play {
            Play::Best(best) => best.choose(&dungeon.0, state, &mut KnownSituation::default()),
            Play::Careful(careful) => careful.follow(&dungeon.0, state, budget)?,
            Play::Practised(practised) => practised.follow(&dungeon.0, state, budget)?,
            Play::Story(story) => story.follow(state, budget)?,
            Play::Rush(_) | Play::StoryRush(_) => {
                let command;
                (self.play, command) = Play::rush_from(&dungeon.0, state);
                command
            }
            Play::Own => None,
        };
        self.start = Some(game.clone());
        Ok(command.and_then(|command| game.command_for(command)))
    }

    fn turn_work(&self) -> u64 {
        match &self.play {
            Play::Careful(careful) => careful.turn_work(&self.tables.dungeon().0),
            Play::Practised(practised) => practised.turn_work,
            Play::Story(story) => story.turn_work(),
            _ if self.tables.dungeon().0.is_tabletop() => 300,
            _ => 20,
        }
    }
}
