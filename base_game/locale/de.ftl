# German. A definition's name is the message KIND-NAME, and its other fields are attributes.

## Rules

text-season_began = { $season } hat begonnen.
text-too_few_people = Braucht { $count } Bewohner
text-settler_arrived = { $name } hat sich der Siedlung angeschlossen.
text-died_of_thirst = { $name } ist verdurstet.
text-died_of_hunger = { $name } ist verhungert.
text-died_of_illness = { $name } ist an der schlechten Luft gestorben.
text-action_completed = Abgeschlossen: { $action }

## Status bar

text-season =
    { $season }, { $days ->
        [one] letzter Tag
       *[other] noch { $days } Tage
    }
text-percent = { $number } %
text-show = Zeige
text-date = Tag { $day }, { $time }
text-pause = Pause
text-speed_keys = Die Leertaste pausiert; 1 bis 4 wählen das Tempo.
text-actions = Vorhaben
text-save = Speichern
text-load = Laden
text-population = { $people } Bewohner, { $beds } Betten
text-food = { $meals } Mahlzeiten
text-food_tip = Alle essen eine am Tag und verhungern nach etwa zwei Tagen ohne.
text-drink = { $drinks } Wasser
text-drink_tip = Alle trinken eines am Tag und halten ohne keine zwei Tage durch.
text-insight = { $count } Wissen
text-insight_tip = Bezahlt Vorhaben. Jeder Bewohner bringt täglich eins, eine Tüftlerhütte mehr.

## Building

text-automatic = Bauplätze wählen lassen
text-automatic_tip = Ein Klick auf ein Gebäude steckt es sofort am besten Platz ab.
text-build = Bauen
text-amount = { $count } { $item }
text-cost = Kostet { $items }
text-camera_keys = WASD bewegt, Q und E drehen, das Mausrad zoomt. Ein Klick zeigt Einzelheiten.
text-placing_keys = Ein Klick setzt das Gebäude. R dreht es, Esc bricht ab.

## Inspecting

text-limits = Grenzen
text-limits_tip = Von jedem Gut wird gesammelt und gefertigt, bis so viel da ist.
text-order = { $count } × { $recipe }
text-order_tip = Bestellt diese Chargen, egal wie viel im Lager ist.
text-ordered = Bestellte Chargen: { $count }
text-cancel_order = Bestellung aufheben
text-of_rate = Tempo
text-of_yield = Ertrag
text-no_grid = Kein Mast ist nah genug
text-grid = Netz: { $supply } verfügbar, { $demand } gebraucht
text-charge = Ladung
text-fuel = Brennstoff: { $items }
text-serve_first = Vorrang bei Knappheit
text-takes = Nimmt an
text-stock = Vorrat
text-idle = Untätig
text-storing = Bringt Waren ins Lager
text-unmet = Kein Ort gefunden für: { $job }
text-under_construction = Im Bau
text-missing = Es fehlen noch { $items }
text-holds = Enthält { $items }
text-uses_left = Verbleibende Ernten: { $count }
text-demolish = Abreißen
text-demolish_tip = Baustoffe und Waren gehen zurück in den Vorrat.

## Actions

text-terms = { $price }, { $hours } Std.
text-done = Erledigt
text-close = Schließen
text-under_way = In Arbeit

## Goals

text-goal = Als Nächstes
text-goal_sawmill = Setze ein Sägewerk neben das Lager. Deine Leute bringen die Baustoffe und bauen es auf.
text-goal_study = Baue eine Tüftlerhütte. Sie bringt das Wissen, das Vorhaben kosten.
text-goal_farming = Die Rationen reichen nicht lange. Öffne die Vorhaben und beginne den Ackerbau.
text-goal_water = Das Wasser reicht nicht lange. Baue einen Brunnen und ein Klohäuschen, damit das Lager sauber bleibt.
text-goal_food = Baue ein Feld auf grünem Boden, eine Küche und einen zweiten Brunnen für das Feld.
text-goal_people = Wachse auf acht Bewohner. Siedler brauchen eine Hütte und übriges Essen und Wasser.
text-goal_metal = Baue eine Schmelze, weit weg von den Feldern, und eine Werkstatt.
text-goal_mast = Wachse auf elf Bewohner, erforsche den Funk und errichte den Mast.
text-goal_call = Sende den Ruf.
text-won = Jemand antwortet
text-won_story = Eine Stimme dringt durch das Rauschen. Sie sind vier Tagesmärsche entfernt und bringen Saatgut mit.
text-lost = Das Lager ist leer
text-lost_story = Der Letzte deiner Leute ist fort. Asche legt sich auf die Zelte.

## The engine's own texts

text-engine-condition_unmet = Erfordert { $condition }
text-engine-condition_met = Durch eine frühere Entscheidung ausgeschlossen
text-engine-stopped_by = Steht still, es fehlt: { $multiplier }
text-engine-no_anchor = Es gibt kein Gebäude, um das herum geplant werden kann
text-engine-no_free_site = Kein freier Bauplatz rund um: { $anchor }
text-engine-nothing_to_gather = In Reichweite gibt es nichts zu sammeln
text-engine-refused = Das geht jetzt nicht
text-engine-nested_too_deep = Hooks sind zu tief verschachtelt
text-engine-reloaded = In { $milliseconds } ms neu geladen
text-engine-reload_failed = Die Änderung enthält Fehler. Das Spiel läuft unverändert weiter.
text-engine-saved = Gespeichert unter { $file }
text-engine-loaded = { $file } geladen
text-engine-action_needed = Zuerst abschließen: { $action }
text-engine-action_not_started = Zuerst beginnen: { $action }
text-engine-action_running = Schon in Arbeit
text-engine-action_done = Schon erledigt
text-engine-action_foreign = Nicht für diese Fraktion
text-engine-not_your_building = Das ist keines deiner Gebäude
text-engine-building_needed = Braucht { $count } × { $building }
text-engine-not_its_recipe = Dieses Gebäude kann das nicht herstellen: { $recipe }
text-engine-no_recipes = Es hat keine Rezepte
text-engine-enough_in_stock = Es ist genug auf Vorrat
text-engine-waiting_for = Wartet auf: { $item }
text-engine-output_full = Es ist voll und muss geleert werden
text-engine-waiting_for_worker = Wartet auf eine Arbeitskraft
text-engine-working = In Betrieb
text-engine-paused = Pausiert
text-engine-too_poor = Kostet { $price }, vorhanden sind nur { $balance }
text-engine-too_few = Braucht { $count } × { $item }, vorhanden sind { $held }
text-engine-off_map = Das liegt außerhalb der Karte
text-engine-migrated = { $mod } wurde auf { $version } migriert
text-engine-rewinding = Zurückspulen
text-engine-workbench = Werkbank (F3)
text-engine-workbench_rewind = Zurückspulen und dieselben Befehle mit den jetzigen Mods abspielen
text-engine-workbench_mods = Mods
text-engine-workbench_parked = Geparkt
text-engine-workbench_profile = Profil
text-engine-rewind_by = { $seconds } s
text-engine-rewind_again = Noch einmal dorthin (F8)
text-engine-replaying = Ausstehende Befehle: { $count }
text-engine-required_by = Benötigt von { $mod }
text-engine-purge = { $mod } entfernen
text-engine-purge_confirm = Erneut klicken, um alles Geparkte von { $mod } endgültig zu entfernen
text-engine-profile_handler = Funktion
text-engine-profile_calls = Aufrufe
text-engine-profile_time = Zeit
text-engine-profile_per_tick = Pro Tick
text-engine-profile_worst = Längster
text-engine-profile_allocated = Angefordert
text-engine-profile_memory = Speicher
text-engine-in_the_way = Im Weg: { $other }
text-engine-bad_ground = Kein Baugrund: { $ground }
text-engine-too_steep = Der Boden ist zu steil

## Definitions

scenario-ashfall = Aschefall
    .description = Ernähre deine Leute, errichte einen Funkmast und sende den Ruf.

action-shelter = Obdach
    .description = Schaltet die Hütte frei.
action-farming = Ackerbau
    .description = Schaltet Feld und Küche frei.
action-expedition = Expedition
    .description = Ein Trupp durchsucht die fernen Ruinen und bringt mit, was er findet.
action-open_gates = Die Tore öffnen
    .description = Drei Siedler kommen sofort. Schließt die Rationierung aus.
action-rationing = Rationierung
    .description = Die Leute kommen mit zwei Dritteln des Essens aus. Schließt das Öffnen der Tore aus.
action-smelting = Verhüttung
    .description = Schaltet die Schmelze frei.
action-filters = Filter
    .description = Schaltet den Luftwäscher frei.
action-machining = Feinmechanik
    .description = Schaltet die Werkstatt frei.
action-radio = Funk
    .description = Schaltet den Funkmast frei.
action-the_call = Der Ruf
    .description = Sag allen, die zuhören, dass es hier ein Zuhause gibt. Damit ist das Spiel gewonnen.

building-camp = Lager
    .description = Fasst den Vorrat, hat sechs Betten und schickt Leute zum Sammeln in die Umgebung.
building-stockpile = Lagerplatz
    .description = Fasst mehr Vorrat und verkürzt die Wege in seiner Nähe.
building-outpost = Außenposten
    .description = Schickt drei weitere Leute zum Sammeln in seine Umgebung.
building-shack = Hütte
    .description = Hat drei Betten. Solange Betten und Essen übrig sind, kommt jeden Morgen ein Siedler.
building-sawmill = Sägewerk
    .description = Sägt Stämme zu Brettern.
building-study = Tüftlerhütte
    .description = Zerlegt Schrott und gewinnt daraus Wissen. Pausiere sie, um Schrott zu sparen.
building-well = Brunnen
    .description = Füllt sich von selbst: genug für ein Dutzend Leute oder zwei Felder.
building-field = Feld
    .description = Baut mit Wasser Getreide an. Es braucht guten Boden, und im Rauch wächst nichts.
building-kitchen = Feldküche
    .description = Backt aus Getreide Rationen. Sie raucht ein wenig.
building-smelter = Schmelze
    .description = Schmilzt Schrott zu Metall. Halte ihren Rauch von den Feldern fern.
building-scrubber = Luftwäscher
    .description = Zieht den Rauch aus der Luft ringsum.
building-machine_shop = Werkstatt
    .description = Fertigt Bauteile aus Metall und Draht.
building-radio_mast = Funkmast
    .description = Hoch genug, um jenseits der Asche gehört zu werden.

item-log = Stämme
item-scrap = Schrott
item-brick = Ziegel
item-wire = Draht
item-plank = Bretter
item-metal = Metall
item-parts = Bauteile
item-water = Wasser
item-grain = Getreide
item-berries = Beeren
item-ration = Rationen

ground-grass = Gras
ground-scrub = Gestrüpp
ground-ash = Asche
ground-road = Alte Straße
ground-mud = Schlamm
ground-water = Wasser
layer-pollution = Verschmutzung

resource-tree = Kiefer
    .description = Gibt Stämme. Nach zwei Tagen wächst an ihrer Stelle eine neue.
resource-dead_tree = Toter Baum
    .description = Gibt Stämme.
resource-bush = Brombeerstrauch
    .description = Gibt Beeren. Nach fünf Tagen trägt er wieder.
resource-rubble = Trümmer
    .description = Gibt Schrott und Ziegel, hin und wieder auch Draht.
resource-wreck = Wrack
    .description = Gibt Draht und Schrott.

unit-survivor = Überlebender
    .description = Sorgt erst für sich und baut, trägt, fertigt und sammelt dann.
job-build = Baut
job-supply = Bringt Baustoffe
job-stoke = Bringt Brennstoff
job-haul = Trägt
job-craft = Fertigt
job-gather = Sammelt

recipe-plank = Bretter sägen
recipe-study = Dinge zerlegen
recipe-water = Wasser schöpfen
recipe-rainwater = Regen auffangen
recipe-grain = Getreide anbauen
recipe-ration = Rationen backen
recipe-metal = Metall schmelzen
recipe-parts = Bauteile fertigen
recipe-fine_plank = Bretter fein sägen
recipe-arc_metal = Metall im Lichtbogen schmelzen

## Weather and power

season-spring = Frühling
season-summer = Sommer
season-autumn = Herbst
season-winter = Winter
layer-fertility = Fruchtbarkeit
multiplier-sunlight = Sonne
multiplier-wind = Wind
multiplier-season = Jahreszeit
multiplier-rain = Regen
multiplier-soil = Boden
multiplier-clean_air = Saubere Luft
multiplier-electricity = Strom
multiplier-combustion = Brennstoff

action-electricity = Elektrizität
    .description = Schaltet Masten, Windrad, Motor, Kreissäge und Lichtbogenofen frei.
action-storage_cells = Zellen
    .description = Schaltet Solarmodul und Batterie frei.

building-rain_butt = Regentonne
    .description = Füllt sich bei Regen schnell und kostet keine Ziegel.
building-larder = Speisekammer
    .description = Fasst nur Essen, damit Baustoffe es nicht verdrängen.
building-pole = Mast
    .description = Verbindet alles im Umkreis von sieben Feldern zu einem Netz, auch andere Masten.
building-turbine = Windrad
    .description = Liefert Strom, solange Wind weht.
building-solar_panel = Solarmodul
    .description = Liefert tagsüber Strom, unter Wolken wenig.
building-engine = Motor
    .description = Verbrennt Stämme, wenn sonst nichts das Netz versorgt. Er raucht.
building-battery = Batterie
    .description = Speichert übrigen Strom für die Flaute oder die Nacht.
building-power_saw = Kreissäge
    .description = Holt von selbst mehr Bretter aus jedem Stamm, soweit der Strom reicht.
building-arc_furnace = Lichtbogenofen
    .description = Schmilzt Schrott ohne Rauch und Stämme, soweit der Strom reicht.

## Needs

need-food = Essen
need-water = Wasser
need-rest = Ruhe
need-relief = Notdurft
need-health = Gesundheit
multiplier-appetite = Appetit
multiplier-vigour = Frische
multiplier-fitness = Verfassung
multiplier-filth = Schmutz
job-eat = Isst
job-drink = Trinkt
job-sleep = Schläft
job-collapse = Schläft im Freien
job-use_outhouse = Geht aufs Klo
job-go_outdoors = Geht hinter einen Busch
job-clean = Putzt
job-bury = Begräbt
building-outhouse = Klohäuschen
    .description = Hält den Boden sauber, solange jemand Zeit zum Putzen findet.
resource-corpse = Leiche
    .description = Verpestet die Luft, bis jemand sie begräbt.
