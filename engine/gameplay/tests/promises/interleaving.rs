//! Play, saves, loads, reloads and mods coming and going, in any order, on the base game. Each mechanism that saves
//! anything belongs in `guest/`, and in the census below.

use std::path::Path;

use modstead_content::mods::Bundled;
use modstead_runtime::testing::TestGame;
use modstead_runtime::{Past, Recording};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::base_game::governed;

#[derive(Clone, Debug)]
enum Step {
    Play(u32),
    SaveAndLoad,
    Reload,
    Switch(bool),
    /// Patches stacks, slots and footprints to be this many steps tighter.
    Squeeze(u32),
    /// Takes the guest away and squeezes, saves and loads, and then puts both back.
    RoundTrip(u32),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        4 => (1..900u32).prop_map(Step::Play),
        2 => Just(Step::SaveAndLoad),
        1 => Just(Step::Reload),
        2 => any::<bool>().prop_map(Step::Switch),
        1 => (0..3u32).prop_map(Step::Squeeze),
        1 => (0..3u32).prop_map(Step::RoundTrip),
    ];
    prop::collection::vec(step, 4..16)
}

/// Everything that the game can see.
const CENSUS: &str = "local player, all = game.player(), {}
for _, it in ipairs(game.entities()) do
  all[#all + 1] = { it:id(), it:definition(), it:position(), it:uses_left() or 0, it:construction() or 0,
    it:component('guest:pet') and it:state('guest:pet') or 0, it:component('portal') and it:linked() ~= nil or 0, it:component('storage') and 0 or it:items() }
end
return { all, player:stock(), player:action('guest:study'), game.layer('guest:scent', 48, 48), game.ground(1, 1), game.import('guest').count(), (game.sum_layer('guest:nectar')) }";

struct Town {
    game: TestGame,
}

impl Town {
    fn new(seed: u64, past: Past) -> Self {
        let mut mods = governed("on", seed);
        mods.launch
            .selection
            .bundled
            .push(Bundled::Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises/guest")));
        mods.launch.selection.mods.insert(0, "guest".into());
        mods.launch.aids.past = past;
        Self { game: mods.start() }
    }

    fn switch(&mut self, on: bool) {
        self.game.game.switch("guest", on).unwrap();
        self.game.mods.launch.selection.switches.insert("guest".into(), on);
    }

    fn squeeze(&mut self, steps: u32) {
        let patches = format!(
            "patch.item.'*'.multiply.stack = {}\npatch.building.camp.set.size = [{1}, {1}]
            [[patch.building.sawmill]]\nset.size = [{1}, {1}]",
            1.0 / f64::from(1 + 3 * steps),
            3 + 3 * steps,
        );
        self.game.edit("m/content/a.toml", &if steps == 0 { String::new() } else { patches });
    }

    /// With `disturbed` false, it leaves out the steps that must change nothing.
    fn take(&mut self, step: &Step, disturbed: bool) {
        match *step {
            Step::Play(ticks) => drop(self.game.advance(ticks)),
            Step::SaveAndLoad if disturbed => drop(self.game.save_and_load()),
            Step::Reload if disturbed => self.game.game.reload().unwrap(),
            Step::SaveAndLoad | Step::Reload => {}
            Step::Switch(on) => self.switch(on),
            Step::Squeeze(steps) => self.squeeze(steps),
            Step::RoundTrip(steps) => {
                self.switch(true);
                self.squeeze(0);
                let before = self.census();
                self.switch(false);
                self.squeeze(steps);
                self.take(&Step::SaveAndLoad, disturbed);
                self.squeeze(0);
                self.switch(true);
                assert_eq!(self.census(), before);
            }
        }
    }

    /// What stands, and what is parked.
    fn census(&mut self) -> (serde_json::Value, Vec<String>) {
        (self.game.eval(CENSUS), self.game.game.parked().lines().collect())
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(4), failure_persistence: None, max_shrink_iters: 40, ..Default::default() })]

    #[test]
    fn nothing_is_lost_and_no_hash_diverges(seed in 0..1000u64, steps in steps()) {
        let (mut steady, mut disturbed) = (Town::new(seed, Past::Whole), Town::new(seed, Past::Nothing));
        for step in &steps {
            steady.take(step, false);
            disturbed.take(step, true);
            prop_assert_eq!(steady.game.game.hash(), disturbed.game.game.hash(), "after {:?}", step);
        }
        prop_assert!(!disturbed.game.game.conclude(), "{}", disturbed.game.mods.said());

        let TestGame { game, mods } = &mut steady.game;
        game.write_recording(&mods.path("a.replay")).unwrap();
        let mut replayed = Recording::read(&mods.path("a.replay")).unwrap().play(mods.launch.clone(), false, None).unwrap();
        prop_assert_eq!(replayed.hash(), game.hash());
    }
}
