//! The whole dungeon as a picture.

mod card;
mod floor;
mod legend;
mod markup;

use std::collections::HashMap;

use rpg_core::dungeon::Dungeon;
use rpg_core::geometry::{Point, shown_corner};

use self::card::Card;
use self::floor::Floor;
use self::markup::{INK, MUTED, PAPER, escaped, moved, text};
use super::contents::{Contents, Sort};
use super::corridors::sheets;
use super::graph::Graph;
use super::overlay::Overlay;
use super::sheet::Sheet;
use crate::text::columns::wrap;
use crate::words::count;

const MARGIN: i32 = 36;
const LEAST_WIDTH: i32 = 640;

pub fn picture(dungeon: &Dungeon, overlay: Option<&Overlay>) -> String {
    let graph = Graph::whole(dungeon);
    let sheets = sheets(&graph);
    let cards = cards(dungeon, &graph, &sheets, overlay);
    let floors: Vec<_> = sheets.iter().map(|sheet| Floor::new(&graph, sheet, &cards)).collect();
    let width = floors.iter().map(|floor| floor.size()[0]).fold(LEAST_WIDTH, i32::max);

    let (mut body, mut y) = heading(dungeon, overlay, width);
    let route = overlay.map_or(&[][..], |overlay| &overlay.route);
    let walked = route.windows(2).map(|step| [step[0].as_str(), &step[1]]).collect();
    for (floor, sheet) in floors.iter().zip(&sheets) {
        if let Some(title) = &sheet.title {
            y += MARGIN;
            body += &format!("<path d=\"M0 {}H{width}\" stroke=\"{MUTED}\" opacity=\"0.4\"/>\n", y - 14);
            body += &text(0, y + 8, "font-size=\"16\" font-weight=\"bold\"", title);
        }
        let [floor_width, height] = floor.size();
        body += &moved((width - floor_width) / 2, y + MARGIN, &floor.draw(&walked));
        y += MARGIN + height;
    }
    let has_stairs = sheets.iter().any(|sheet| !sheet.stairs.is_empty());
    let (legend, legend_height) = legend::draw(width, has_stairs, dungeon.is_story(), overlay);
    body += &moved(0, y + MARGIN, &legend);

    let [width, height] = [width + 2 * MARGIN, y + legend_height + 3 * MARGIN];
    let Point { x: shown_width, y: shown_height } = shown_corner(Point::new(width, height));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"{INK}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n<title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}</svg>\n",
        escaped(dungeon.title()),
        moved(MARGIN, MARGIN, &body),
    )
}

/// The title and the line under it, and their height.
fn heading(dungeon: &Dungeon, overlay: Option<&Overlay>, width: i32) -> (String, i32) {
    let (mut heading, mut y) = (String::new(), -8);
    for line in wrap(dungeon.title(), width as usize / 17) {
        y += 30;
        heading += &text(0, y, "font-family=\"Georgia, serif\" font-size=\"26\" font-weight=\"bold\"", &line);
    }
    let mut about = count(dungeon.rooms().len(), "room");
    about.extend(
        (!dungeon.endings().is_empty()).then(|| format!(", {}", count(dungeon.endings().len(), "ending"))),
    );
    about += if dungeon.rooms().iter().any(|room| !room.exits().is_empty()) {
        ". North is at the top."
    } else {
        "."
    };
    about.extend(overlay.map(|Overlay { win, .. }| {
        format!(" {} play wins {win} of games.", if win.is_exact { "Best" } else { "Careful" })
    }));
    (heading + &text(0, y + 24, &format!("font-size=\"14\" fill=\"{MUTED}\""), &about), y + 24)
}

fn cards<'a>(
    dungeon: &Dungeon,
    graph: &Graph<'a>,
    sheets: &[Sheet],
    overlay: Option<&Overlay>,
) -> Vec<Card<'a>> {
    let contents = Contents::new(dungeon, &graph.leads);
    let mut steps = HashMap::<&str, Vec<usize>>::new();
    for (step, id) in (1..).zip(overlay.iter().flat_map(|overlay| &overlay.route)) {
        steps.entry(id).or_default().push(step);
    }
    let card = |at: usize| {
        let room = graph.rooms[at];
        Card {
            name: room.name(),
            role: contents.role(at),
            entries: contents.of(at),
            figures: overlay.and_then(|overlay| overlay.rooms.get(at).copied()),
            steps: steps.remove(room.id()).unwrap_or_default(),
        }
    };
    let mut cards: Vec<_> = (0..graph.rooms.len()).map(card).collect();
    for stub in sheets.iter().flat_map(|sheet| sheet.stubs.iter().chain(&sheet.stairs)) {
        let sort = if stub.side.is_vertical() { Sort::Stairs } else { Sort::Exit };
        cards[stub.room].entries.insert(0, (sort, contents.exit(graph.links[stub.link].exit_to(stub.side))));
    }
    cards
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::overlay::RoomFigures;
    use crate::odds::WinChance;

    #[test]
    fn a_very_tall_picture_is_scaled_to_what_a_browser_shows() {
        let rooms: String = (0..400).map(|at| format!("rooms.r{at}.exits.north = 'r{}'\n", at + 1)).collect();
        let text = format!("title = 'T'\nstart = 'r0'\ngoal = 'r400'\nrooms.r400 = {{}}\n{rooms}");
        assert!(picture(&crate::check::parse(&text).unwrap(), None).contains("height=\"16384\" viewBox"));
    }

    #[test]
    fn an_overlay_shows_the_route_and_where_games_are_lost() {
        let route = ["chamber", "corridor", "crypt", "corridor", "temple"].map(String::from).into();
        let figures = [(1.0, 0.0), (1.0, 0.0), (0.0, 0.0), (0.0, 0.0), (0.9999, 0.0001), (0.98, 0.25)];
        let rooms = figures.map(|(visit, lost)| RoomFigures { visit, lost }).into();
        let svg = picture(
            &Dungeon::classic(),
            Some(&Overlay { win: WinChance { win: 0.75, is_exact: true }, route, rooms }),
        );
        for part in [
            "Best play wins 75.0%",
            ">2, 4<",
            "lost 25.0%",
            "lost &lt;0.1%",
            "visited &gt;99.9%",
            "not visited",
        ] {
            assert!(svg.contains(part), "{part}");
        }
        assert_eq!(svg.matches("class=\"route\"").count(), 3 + 1, "three corridors, and the legend");
    }
}
