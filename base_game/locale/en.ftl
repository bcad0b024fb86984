# The texts of the scripts and panels. Definitions have their English in their own TOML.

## Rules

text-season_began = { $season } has begun.
text-too_few_people = Needs { $count } people
text-settler_arrived = { $name } has joined the settlement.
text-died_of_thirst = { $name } has died of thirst.
text-died_of_hunger = { $name } has starved.
text-died_of_illness = { $name } has died of the foul air.
text-action_completed = Completed: { $action }

## Status bar

text-season =
    { $season }, { $days ->
        [one] last day
       *[other] { $days } days left
    }
text-percent = { $number }%
text-show = Show
text-date = Day { $day }, { $time }
text-pause = Pause
text-speed_keys = Space pauses; 1 to 4 set the speed.
text-actions = Actions
text-save = Save
text-load = Load
text-population = { $people } people, { $beds } beds
text-food = { $meals } meals
text-food_tip = Everyone eats one a day, and starves after some two days without.
text-drink = { $drinks } water
text-drink_tip = Everyone drinks one a day, and does not last two days without.
text-insight = { $count } insight
text-insight_tip = Pays for actions. Each person gives one a day, and a tinker's hut gives more.

## Building

text-automatic = Choose sites for me
text-automatic_tip = A click on a building marks it out at once, where it fits best.
text-build = Build
text-amount = { $count } { $item }
text-cost = Costs { $items }
text-camera_keys = WASD moves, Q and E turn, the wheel zooms. Click anything to inspect it.
text-placing_keys = Click to place. R turns it, and Esc puts it down.

## Inspecting

text-limits = Limits
text-limits_tip = People gather and make each thing until there is this much.
text-order = { $count } × { $recipe }
text-order_tip = Orders these batches, however much is in stock.
text-ordered = Batches on order: { $count }
text-cancel_order = Cancel the order
text-of_rate = speed
text-of_yield = yield
text-no_grid = No pole is near enough
text-grid = Grid: { $supply } to give, { $demand } wanted
text-charge = Charge
text-fuel = Fuel: { $items }
text-serve_first = First in a shortage
text-takes = Takes
text-stock = Stock
text-idle = Idle
text-storing = Taking goods to storage
text-unmet = Found no place for: { $job }
text-under_construction = Under construction
text-missing = Still needs { $items }
text-holds = Holds { $items }
text-uses_left = Harvests left: { $count }
text-demolish = Demolish
text-demolish_tip = Its materials and goods go back to the stock.

## Actions

text-terms = { $price }, { $hours } h
text-done = Done
text-close = Close
text-under_way = Under way

## Goals

text-goal = Next
text-goal_sawmill = Place a sawmill near the camp. Your people bring the materials and build it.
text-goal_study = Build a tinker's hut, to earn the insight that actions cost.
text-goal_farming = The rations will not last. Open Actions and start Farming.
text-goal_water = The water will not last. Build a well, and an outhouse to keep the camp clean.
text-goal_food = Build a field on green soil, a cookhouse, and a second well to water the field.
text-goal_people = Grow to eight people. Settlers need a shack, and food and water to spare.
text-goal_metal = Build a smelter, well away from the fields, and a machine shop.
text-goal_mast = Grow to eleven people, learn Radio and raise the mast.
text-goal_call = Make the call.
text-won = Someone answers
text-won_story = A voice comes through the static. They are four days' walk away, and they are bringing seed.
text-lost = The camp is empty
text-lost_story = The last of your people has gone. Ash settles on the tents.
