//! The grid as mods meet it: whole ticks, and calls from Lua, on a small map and on a large one.

use modstead_runtime::testing::{TestGame, TestMods};

use crate::{mean_and_worst, median, milliseconds};

const SIDES: [u32; 2] = [128, 1024];
const TICKS: usize = 120;

const CONTENT: &str = "scenario.s = { map.size = [SIDE, SIDE], side_view = { size = [TWICE, TWICE], air = 'air' } }
    material.air = { state = 'gas', color = '#000000' }
    material.sand = { state = 'powder', color = '#000000' }
    material.water = { state = 'liquid', color = '#000000' }
    body.ship = { shape = SHAPE, colors.x = '#000000' }
    layer.paint = {}
    unit.hand = {}
    building.hut.size = [3, 2]";

/// Rolling hills, with a hut for every 200 cells.
const LAND: &str = "for y = 0, SIDE - 1, 4 do for x = 0, SIDE - 1, 4 do
        game.fill_height(math.round(6 * game.noise(x / 50, y / 50, 1)), { x = x, y = y, width = 4, height = 4 })
    end end
    function anywhere() return { x = math.random() * SIDE, y = math.random() * SIDE } end
    function put(id) local at = anywhere(); return game.player():place_building(id, at.x, at.y) end
    function walker(id) local at = anywhere(); return game.player():spawn_unit(id, at.x, at.y) end
    function roam(unit) repeat local to = anywhere() until unit:walk_to(to.x, to.y) end
    for _ = 1, SIDE * SIDE / 200 do put('hut') end";

const DENSITY: &str = "layer.density = { rule = 'stamp', radius = 12 }
    layer.open = { rule = 'distance', resolution = 'fine' }
    layer.appeal = { rule = 'formula', terms = [{ layer = 'density' }, { layer = 'open' }] }
    patch.building.hut.set.emission.layers.density = 100
    movement.wheels.costs = [{ layer = 'open', curve = [[5, 8], [15, 1]] }, { layer = 'density', curve = [[0, 1], [400, 3]] }]
    unit.cart.movement = 'wheels'";

/// A name, more content, what happens at the start, and what happens in each tick.
const SCENES: [[&str; 4]; 7] = [
    [
        "Two opposing fluids, with a spring of each for every 2,000 cells",
        "layer = { water.rule = 'flow', goo = { rule = 'flow', opposes = ['water'] } }
     building = { spring.emission.layers.water = 900, sore.emission.layers.goo = 900 }",
        "for _ = 1, SIDE * SIDE / 2000 do put('spring') put('sore') end",
        "put('hut')",
    ],
    ["A stamp, a fine distance and a formula", DENSITY, "", "put('hut')"],
    ["1,000 walkers", "", "for _ = 1, 1000 do roam(walker('hand')) end", "put('hut')"],
    ["1,000 carts that go by those layers", DENSITY, "for _ = 1, 1000 do roam(walker('cart')) end", "put('hut')"],
    [
        "1,000 walkers that shun rising water",
        "layer.water.rule = 'flow'\nbuilding.spring.emission.layers.water = 900
     movement.dry.costs = [{ layer = 'water', curve = [[0, 1], [400, 6]] }]\nunit.cat.movement = 'dry'",
        "for _ = 1, SIDE / 32 do put('spring') end for _ = 1, 1000 do roam(walker('cat')) end",
        "put('hut')",
    ],
    [
        "Sand raining into water, twice as many cells each way",
        "",
        "game.fill_material('water', { x = 0, y = SIDE, width = TWICE, height = SIDE })",
        "for _ = 1, SIDE / 16 do local at = anywhere() game.fill_material('sand', { x = 2 * at.x, y = 2 * at.y, radius = 5 }) end",
    ],
    [
        "A body of 16² cells for every 8 of its side, under water",
        "",
        "game.fill_material('water', { x = 0, y = 40, width = TWICE, height = TWICE })
     for _ = 1, SIDE / 8 do
         local at = anywhere()
         local ship = game.player():spawn_body('ship', 2 * at.x, 12 + at.y / 50 + _ % 2 * 20)
         if ship then ship:set_velocity(0, 30) end
     end",
        "",
    ],
];

/// A call, and how many to make in one go.
const CALLS: [(&str, u32); 13] = [
    ("game.set_layer('paint', a.x, a.y, 5)", 20_000),
    ("game.stamp_layer('paint', 9, circle)", 2000),
    ("game.sum_layer('paint', circle)", 2000),
    ("game.best_cell('paint', circle)", 2000),
    ("game.sum_layer('paint')", 10),
    ("game.entities_in(circle)", 2000),
    ("game.material(a.x, a.y)", 20_000),
    ("game.fill_material('sand', circle)", 2000),
    ("game.connects(a, b)", 2000),
    ("game.path(a, b)", 500),
    ("game.path_to_nearest(a, twenty)", 200),
    ("game.paths(twenty, { b })", 50),
    ("game.path(a, b, { exact = true })", 30),
];

fn start(side: u32, [_, content, at_start, each_tick]: [&str; 4]) -> TestGame {
    let sized = |text: &str| {
        let shape = format!("{:?}", vec!["x".repeat(16); 16]);
        text.replace("SIDE", &side.to_string()).replace("TWICE", &(2 * side).to_string()).replace("SHAPE", &shape)
    };
    let script =
        format!("game.on('start', function() {LAND} {at_start} end) game.on('tick', function() {each_tick} end)");
    let files =
        [("m/content/a.toml", &*sized(CONTENT)), ("m/content/b.toml", content), ("m/main.lua", &sized(&script))];
    TestMods::new(modstead_gameplay::engine(), &files).start()
}

pub fn run() {
    println!("| Ticks, mean and worst | {}² | {}² |\n|---|---|---|", SIDES[0], SIDES[1]);
    for scene in SCENES {
        let [small, large] = SIDES.map(|side| {
            let mut game = start(side, scene);
            game.advance(40);
            // The rest of each tick's time is left to the work in the background, as it is in play.
            let tick =
                |_| (milliseconds(|| game.game.step()), std::thread::sleep(std::time::Duration::from_millis(10))).0;
            let (mean, worst) = mean_and_worst(&(0..TICKS).map(tick).collect::<Vec<_>>());
            assert_eq!(game.mods.said(), "");
            format!("{mean:.2} ms, {worst:.1} ms")
        });
        println!("| {} | {small} | {large} |", scene[0]);
    }
    println!("\n| Call | {}² | {}² |\n|---|---|---|", SIDES[0], SIDES[1]);
    let mut games = SIDES.map(|side| start(side, [""; 4]));
    for (call, count) in CALLS {
        let [small, large] = games.each_mut().map(|game| {
            let script = format!(
                "local points, twenty, circle = {{}}, {{}}, {{ radius = 16 }}
                for at = 1, 100 do points[at], twenty[at % 20 + 1] = anywhere(), anywhere() end
                for at = 1, {count} do
                    local a, b = points[at % 100 + 1], points[(at + 50) % 97 + 1]
                    circle.x, circle.y = a.x, a.y
                    {call}
                end"
            );
            median((0..5).map(|_| {
                game.advance(10);
                milliseconds(|| drop(game.eval(&script)))
            })) * 1000.0
                / f64::from(count)
        });
        println!("| `{call}` | {small:.2} µs | {large:.2} µs |");
    }
}
