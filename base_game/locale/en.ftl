# The texts of the scripts and panels. Definitions have their English in their own TOML.

## Rules

text-season_began = { $season } has begun.
text-storm_began = A storm is tearing at the roofs.
text-action_completed = Completed: { $action }
text-goal_met = Goal met: { $goal }
text-too_few_people = Needs { $count } people
text-too_few_bearings = Needs { $count } bearings from a powered radio mast; it has taken { $taken }
text-settler_arrived = { $name } has joined the settlement.
text-child_arrived = { $name }, a child, has come along too.
text-child_born = { $name } has been born.
text-grew_up = { $name } has grown up.
text-enlisted = { $name } has become a guard.
text-fell_ill = { $name } has fallen ill.
text-left_town = { $name } has had enough, and is leaving.
text-died = { $name } has died.
text-died_of_thirst = { $name } has died of thirst.
text-died_of_hunger = { $name } has starved.
text-died_of_illness = { $name } has died of illness.
text-died_of_smoke = { $name } has died of the foul air.
text-died_of_wounds = { $name } has been killed.
text-traveller_unhoused = A traveller finds no bed and moves on, leaving news worth { $insight } insight.
text-traveller_unfed = A traveller finds too little food or water and moves on, leaving news worth { $insight } insight.
text-short_of_food = There is less than a day's food.
text-short_of_water = The water is running out.
text-short_of_beds = Some people have no bed.
text-air_stale = The air is growing stale, and the stores hold { $waste } waste. Compost it or burn it.
text-air_foul = The air is foul: food rots faster, and people will fall ill. The stores hold { $waste } waste.
text-air_deadly = The air is killing people. The stores hold { $waste } waste.
text-trader_arrived = The trader is at the trading post.
text-trader_shut_out = The trader has found no way to the trading post.
text-no_trader = No trader is at the trading post
text-not_for_barter = The trader does not deal in that
text-nothing_chosen = Choose something to take
text-offer_too_low = The trader wants more for that
text-not_in_the_truck = The trader does not have so many
text-side_north = north
text-side_east = east
text-side_south = south
text-side_west = west
text-raid_announced_north = { $count } raiders have been seen to the north. They will be here tomorrow.
text-raid_announced_east = { $count } raiders have been seen to the east. They will be here tomorrow.
text-raid_announced_south = { $count } raiders have been seen to the south. They will be here tomorrow.
text-raid_announced_west = { $count } raiders have been seen to the west. They will be here tomorrow.
text-raid_began = { $count } raiders are coming!
text-raid_ended = The raid is over. { $fallen } of { $count } raiders fell, and goods worth { $worth } were stolen.
text-camp_razed = The camp has been razed!
text-lost_empty = The camp is empty
text-lost_empty_story = The last of your people has gone. Ash settles on the tents.
text-lost_abandoned = The town is given up
text-lost_abandoned_story = Two in three are dead or gone. The rest take what they can carry, and do not look back.
text-lost_sacked = The town is sacked
text-lost_sacked_story = The camp burns, and with it all that held your people together.
text-short_of_room = The stores are full, so nothing more can be brought in. Build a stockpile.

## The top bars

text-percent = { $number }%
text-daily = { $change } a day
text-date = Day { $day }, { $time }
text-after_hours = Work resumes at { $hour }:00
text-pause = Pause
text-speed_keys = Space pauses; 1 to 4 set the speed.
text-save = Save
text-load = Load
text-close = Close
text-cancel = Cancel
text-go_to_tip = Go there
text-governor = Governor
text-governor_tip = Lets the governor build and start actions for you. You can take over again at any time.
text-governor_did = The governor last chose: { $move }
text-population = { $people } people, { $beds } beds
text-population_tip = Travellers stay while there is a bed, food and water to spare.
text-food = { $meals } meals
text-food_tip = Everyone eats one a day. Grain, flour, raw meat and milk must be prepared first.
text-drink = { $drinks } water
text-drink_tip = Everyone drinks one a day, and crops need water too.
text-insight = { $count } insight
text-insight_tip = Pays for actions. It comes from your people each morning, from goals, travellers and a tinker's hut.
text-mood = Mood { $share }
text-mood_tip = Cheerful people work faster, and the wretched leave. The Town window says what moves it.
text-wealth = Wealth { $worth }
text-wealth_tip = The worth of your goods and buildings. The more it is, the larger and the more frequent the raids.

## The bottom bars

text-season =
    { $season }, { $days ->
        [one] last day
       *[other] { $days } days left
    }
text-season_tip = Crops grow at { $growth } of their usual speed. In winter little grows.
text-show = Show
text-to_centre = To the camp
text-overlay_fertility = The greener the ground, the larger the harvest.
text-overlay_pollution = Where waste, smoke, corpses and full outhouses foul the air.
text-overlay_appeal = Where it is pleasant to live, which cheers people and draws travellers. Parks help; smoke and crowding do not.
text-overlay_density = How built up it is. Children keep inside the town's border, and wild animals outside.
text-overlay_open_area = The wide lanes that the trader's truck takes.
text-overlay_electricity = Where your poles reach.
text-raid_due = { $count } raiders come from the { $side } in { $hours } h
text-raid_on = Raid! Raiders left: { $count }
text-find_raider = Show the nearest raider
text-warn_water = Under a day's water
text-warn_food = Under a day's food
text-warn_full = The stores are full: build a stockpile
text-warn_homeless = Without a bed: { $count }
text-warn_ill = Ill: { $count }
text-warn_tipping =
    At this rate the air turns foul { $days ->
        [one] within a day
       *[other] in { $days } days
    }
text-warn_tipped = The air is foul; waste in store: { $waste }

## Building

text-build = Build
text-build_named = Build: { $building }
text-tab_industry = Industry
text-tab_food = Food
text-tab_homes = Homes
text-tab_stores = Stores
text-tab_health = Health
text-tab_defence = Defence
text-tab_power = Power
text-tab_materials = Materials
text-tab_other = Other
text-automatic = Choose sites for me
text-automatic_tip = A click on a building marks it out at once, where it fits best.
text-amount = { $count }× { $item }
text-cost = Costs { $items }
text-lacking = The stock is short of { $items }; the site will wait for them.
text-camera_keys = WASD moves, Q and E turn, the wheel zooms. Click anything to inspect it.
text-placing_keys = Click to place. R turns it, and Esc puts it down.

## Inspecting a building

text-order = { $count } × { $recipe }
text-place_order = Order { $count }: { $recipe }
text-order_tip = Orders these batches, however much is in stock.
text-ordered = Batches on order: { $count }
text-cancel_order = Cancel the order
text-exchange = { $outputs } from { $inputs }
text-makes = Gives { $outputs }
text-uses = Uses { $inputs }
text-factor_rate = { $name }: { $share } speed
text-factor_yield = { $name }: { $share } yield
text-factor_rot = { $name }: { $share } rot
text-factor_emission = { $name }: { $share } effect on the air
text-factor_price = { $name }: { $share }
text-stage_sowing = Sowing
text-stage_growing = Growth
text-stage_harvest = Harvest
text-herd = { $animal }: { $count } of { $most }
text-next_feeding = Next feeding
text-herd_terms = Every { $hours } h each eats { $feed } and gives { $gives }.
text-residents = Beds taken: { $count } of { $beds }
text-condition = Condition { $left } of { $most }
text-weapon = Strikes for { $damage } a second, within { $range } cells
text-bar_gate = Bar the gate
text-unbar_gate = Unbar the gate
text-bar_gate_tip = Raiders are never let through. A barred gate stops your own people and guests too.
text-posts = Guards: { $count } of { $posts }
text-filled = { $share } full
text-needs_cleaning = Needs cleaning
text-bearings = Bearings taken: { $count }
text-no_grid = No pole is near enough
text-grid = Grid: { $supply } to give, { $demand } wanted
text-charge = Charge
text-fuel = Fuel: { $items }
text-serve_first = First in a shortage
text-takes = Choose what it takes
text-all = All
text-none = None
text-under_construction = Under construction
text-missing = Still needs { $items }
text-holds = Holds { $items }
text-holds_many = Holds { $count } goods of { $kinds } kinds
text-uses_left = Harvests left: { $count }
text-demolish = Demolish
text-demolish_sure = Really?
text-demolish_tip = Its materials and goods go back to the stock.

## Inspecting a person

text-idle = Idle
text-storing = Taking goods to storage
text-home = Home: { $home }
text-no_home = Has no bed
text-ill = Ill
text-ill_tip = Illness costs health until it passes, or medicine cures it.
text-tab_needs = Needs
text-tab_jobs = Jobs
text-tab_why = Why not?
text-unmet = { $job }: { $reason }
text-could_do = Could do this now
text-own_priority_tip = Click to change it for this person alone. It is lit while it differs from the town's.
text-cause_habit = Drift to the middle
text-cause_surroundings = Surroundings
text-cause_hunger = Hunger
text-cause_thirst = Thirst
text-cause_exposure = Cold and wet
text-cause_pain = Pain
text-cause_diet = Choice of food
text-cause_grief = Grief
text-cause_festival = Festival
text-cause_illness = Illness
text-cause_smoke = Foul air

## Goods

text-stock = Stock
text-keeps_for = Keeps for about { $days } days
text-worth_each = Worth { $worth } each
text-limits = Limits
text-limits_tip = People gather, grow and make each thing until the stock has this much.
text-crafting = By hand
text-crafting_tip = Have someone make things from the stock, with no workshop.
text-on_order = On order

## Work

text-work = Work
text-work_tip = Which jobs come first, and at what hours people do what.
text-tab_priorities = Priorities
text-tab_schedule = Daily round
text-priorities_hint = Needs always come first. Jobs of equal rank are taken from the top.
text-schedule_hint = The hours in which each is begun. Everything else is done at any hour.
text-priority_0 = Never
text-priority_1 = Last
text-priority_2 = Usual
text-priority_3 = First

## The town

text-report = Town
text-report_tip = Mood, appeal, the air and the danger of raids.
text-report_people = People
text-report_upkeep = Supplied this morning
text-report_air = Air
text-report_danger = Raiders
text-headcount = Adults: { $adults }, children: { $children }, ill: { $ill }, dead so far: { $dead }
text-menace = Next raid
text-menace_tip = Wealth fills this each morning. When it is full, raiders are seen, and come a day later.
text-raid_announced = On its way
text-defenders = Guards: { $guards }, towers: { $towers }
text-air =
    Air: { $grade }{ $trend ->
        [rising] , getting worse
        [falling] , getting better
       *[steady] { "" }
    }
text-air_tip = Food rots into waste, waste fouls the air, and foul air rots food and makes people ill. Compost the waste or burn it, and keep furnaces far off.
text-air_is_clean = clean
text-air_is_stale = stale
text-air_is_foul = foul
text-air_is_deadly = deadly
text-no_trend = no trend yet
text-tipping_point = From { $level } on, the air is foul and feeds on itself.
text-tipping_in =
    At this rate it reaches { $level } and turns foul { $days ->
        [one] within a day
       *[other] in { $days } days
    }.
text-tipped = Over { $level }: the air rots food into yet more waste.
text-waste_made = Rot makes about { $count } waste a day, and outhouses more.
text-waste_cleared =
    { $count ->
        [0] Nothing clears it: compost it or burn it.
       *[other] Your buildings can clear up to { $count } a day.
    }

## Barter

text-barter = Barter
text-barter_tip = Swap goods with the trader.
text-trader_here = The trader is here for { $hours } h
text-trader_needs_post = A trader will call once you have learnt Barter and built a trading post.
text-trader_on_the_road = The trader is on the road.
text-trader_due = The trader is expected on day { $day }.
text-barter_hint = Choose what to take, and then goods that are worth as much.
text-bargain = The trader asks { $price }, and you offer { $offer }.
text-you_take = You take
text-you_give = You give
text-from_stock = Offer from
text-each = at { $worth }
text-enough = Enough
text-deal = Deal
text-start_over = Start over

## Actions

text-actions = Actions
text-actions_tip = Spend insight on new buildings and ways of life. Several actions can run at once.
text-tab_within_reach = Within reach
text-tab_tree = Whole tree
text-tree_hint = Green ones are done, and grey ones ruled out. Click any other to see its terms and the way to it.
text-terms = { $price }, { $hours } h
text-start = Start: { $terms }
text-start_named = Start: { $action }
text-under_way = Under way

## Goals

text-goal = Next
text-goals = Goals
text-goals_tip = The way from a camp to the call. Goals can be met in any order.
text-no_goals = This scenario has no goals.
text-won = Someone answers
text-won_story = A voice comes through the static. They are four days' walk away, and they are bringing seed.
text-epitaph = At its largest the town had { $people } people.
