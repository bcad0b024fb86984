//! The base game, as an ordinary town under its governor and as a metropolis.

use modstead_content::mods::Bundled;
use modstead_runtime::Start;
use modstead_runtime::testing::{TestGame, TestMods};

use crate::milliseconds;

/// By this tick a metropolis is laid out, and its people are spread over their jobs.
pub const SETTLING_TICKS: u32 = 300;
const DAY_TICKS: u32 = 160 * modstead_content::TICKS_PER_SECOND;

#[derive(clap::Args)]
pub struct Base {
    /// The folder of the base game
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../base_game"))]
    base: std::path::PathBuf,
}

impl Base {
    fn mods(&self, scenario: &str, seed: u64, setting: String) -> TestMods {
        let manifest = "id = 'm'\nversion = '1.0.0'\ndependencies.base = '*'";
        let mut mods = TestMods::new(modstead_gameplay::engine(), &[("m/mod.toml", manifest)]);
        mods.launch.selection.bundled = vec![Bundled::Folder(self.base.clone())];
        mods.launch.selection.assignments = vec![setting.parse().expect("it has the form of a setting")];
        mods.launch.start = Start::New { scenario: Some(scenario.into()), seed };
        mods
    }

    pub fn metropolis(&self, people: u32) -> TestMods {
        self.mods("base:metropolis", 0, format!("base.metropolis={people}"))
    }

    fn governed(&self, seed: u64, governor: &str) -> TestGame {
        self.mods("base:ashfall", seed, format!("base.governor={governor}")).start()
    }
}

fn number(game: &mut TestGame, expression: &str) -> f64 {
    game.eval(expression).as_f64().expect("it is a number")
}

fn people(game: &mut TestGame) -> f64 {
    number(game, "game.count({ component = 'person', owner = game.player() })")
}

/// Plays so many days, or to the game's end, and prints a row of what they took. Deliveries are counted from the second
/// day, since the first has all the empty workshops to fill.
fn measure(name: &str, mut game: TestGame, days: u32) {
    let (mut ticks, mut person_days, mut before) = (Vec::new(), 0.0, 0.0);
    for day in 0..days {
        ticks.extend((0..DAY_TICKS).map(|_| milliseconds(|| game.game.step())));
        match day {
            0 => before = number(&mut game, "game.player():deliveries()"),
            _ => person_days += people(&mut game),
        }
        if !game.eval("game.outcome()").is_null() {
            break;
        }
    }
    assert!(!game.game.conclude(), "{}", game.mods.said());
    ticks.sort_by(f64::total_cmp);
    let (mean, share) =
        (ticks.iter().sum::<f64>() / ticks.len() as f64, |share: f64| ticks[(ticks.len() as f64 * share) as usize]);
    println!(
        "| {name} | {} | {} | {} | {mean:.3} ms, {:.1} ms, {:.0} ms | {:.1}× | {:.1} | {:.0} MB |",
        ticks.len() as u32 / DAY_TICKS,
        people(&mut game),
        number(&mut game, "game.count({ kind = 'building' })"),
        share(0.99),
        share(0.999_999),
        1000.0 / f64::from(modstead_content::TICKS_PER_SECOND) / mean,
        (number(&mut game, "game.player():deliveries()") - before) / person_days,
        crate::process::peak_megabytes(std::process::id()),
    );
}

pub fn scale(base: &Base, sizes: &[u32], days: u32) {
    println!(
        "| Game | Days | People at the end | Buildings | Tick: mean, 99th percentile, worst | Of real time | Deliveries a person and day | Memory |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    measure("Ashfall, under its governor", base.governed(0, "on"), 80);
    for &size in sizes {
        let mut game = base.metropolis(size).start();
        game.advance(SETTLING_TICKS);
        measure(&format!("A metropolis of {size}"), game, days);
    }
}

pub fn governors(base: &Base, seeds: std::ops::Range<u64>) {
    const MOST_DAYS: u32 = 90;
    println!("| Governor | Won | Lost | Neither in {MOST_DAYS} days | Each seed's last day |\n|---|---|---|---|---|");
    for governor in ["on", "dirty", "defenceless", "off"] {
        let play = |seed| {
            let mut game = base.governed(seed, governor);
            let end = (1..=MOST_DAYS)
                .find_map(|day| Some((day, game.advance(DAY_TICKS).eval("game.outcome()").as_str()?.to_owned())));
            assert!(!game.game.conclude(), "{}", game.mods.said());
            end.unwrap_or((MOST_DAYS, "neither".into()))
        };
        let ends: Vec<_> = seeds.clone().map(play).collect();
        let [won, lost, neither] =
            ["won", "lost", "neither"].map(|it| ends.iter().filter(|(_, end)| end == it).count());
        let days: Vec<_> = ends.iter().map(|(day, end)| format!("{day} {end}")).collect();
        println!("| `{governor}` | {won} | {lost} | {neither} | {} |", days.join(", "));
    }
}
