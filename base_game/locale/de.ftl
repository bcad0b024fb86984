# German. A definition's name is the message KIND-NAME, and its other fields are attributes.

## Rules

text-season_began = { $season } hat begonnen.
text-storm_began = Ein Sturm zerrt an den Dächern.
text-action_completed = Abgeschlossen: { $action }
text-goal_met = Ziel erreicht: { $goal }
text-too_few_people = Braucht { $count } Bewohner
text-too_few_bearings = Braucht { $count } Peilungen eines Funkmasts mit Strom; bisher sind es { $taken }
text-settler_arrived = { $name } hat sich der Siedlung angeschlossen.
text-child_arrived = { $name }, ein Kind, ist mitgekommen.
text-child_born = { $name } ist zur Welt gekommen.
text-grew_up = { $name } ist erwachsen geworden.
text-enlisted = { $name } ist der Wache beigetreten.
text-fell_ill = { $name } ist krank geworden.
text-left_town = { $name } hat genug und geht fort.
text-died = { $name } ist gestorben.
text-died_of_thirst = { $name } ist verdurstet.
text-died_of_hunger = { $name } ist verhungert.
text-died_of_illness = { $name } ist einer Krankheit erlegen.
text-died_of_smoke = { $name } ist an der schlechten Luft gestorben.
text-died_of_wounds = { $name } wurde getötet.
text-traveller_unhoused = Ein Reisender findet kein Bett und zieht weiter. Seine Neuigkeiten bringen { $insight } Wissen.
text-traveller_unfed = Ein Reisender findet zu wenig Essen oder Wasser und zieht weiter. Seine Neuigkeiten bringen { $insight } Wissen.
text-short_of_food = Das Essen reicht keinen Tag mehr.
text-short_of_water = Das Wasser geht zur Neige.
text-short_of_beds = Einige Leute haben kein Bett.
text-air_stale = Die Luft wird stickig, und in den Lagern liegen { $waste } Abfall. Kompostiere oder verbrenne ihn.
text-air_foul = Die Luft ist schlecht: Essen verdirbt schneller, und die Leute werden krank. In den Lagern liegen { $waste } Abfall.
text-air_deadly = Die Luft bringt Leute um. In den Lagern liegen { $waste } Abfall.
text-trader_arrived = Der Händler steht am Handelsposten.
text-trader_shut_out = Der Händler hat keinen Weg zum Handelsposten gefunden.
text-no_trader = Am Handelsposten steht kein Händler
text-not_for_barter = Damit handelt der Händler nicht
text-nothing_chosen = Wähle etwas, das du nehmen willst
text-offer_too_low = Dafür will der Händler mehr
text-not_in_the_truck = So viel hat der Händler nicht
text-side_north = Norden
text-side_east = Osten
text-side_south = Süden
text-side_west = Westen
text-raid_announced_north = Im Norden wurden { $count } Räuber gesichtet. Morgen sind sie hier.
text-raid_announced_east = Im Osten wurden { $count } Räuber gesichtet. Morgen sind sie hier.
text-raid_announced_south = Im Süden wurden { $count } Räuber gesichtet. Morgen sind sie hier.
text-raid_announced_west = Im Westen wurden { $count } Räuber gesichtet. Morgen sind sie hier.
text-raid_began = { $count } Räuber kommen!
text-raid_ended = Der Überfall ist vorbei. Gefallene Räuber: { $fallen } von { $count }. Gestohlen wurden Waren im Wert von { $worth }.
text-camp_razed = Das Lager wurde geschleift!
text-lost_empty = Das Lager ist leer
text-lost_empty_story = Der Letzte deiner Leute ist fort. Asche legt sich auf die Zelte.
text-lost_abandoned = Die Stadt wird aufgegeben
text-lost_abandoned_story = Zwei von dreien sind tot oder fort. Die Übrigen nehmen, was sie tragen können, und blicken nicht zurück.
text-lost_sacked = Die Stadt ist geplündert
text-lost_sacked_story = Das Lager brennt, und mit ihm alles, was deine Leute zusammenhielt.
text-short_of_room = Die Lager sind voll, und nichts kann mehr eingebracht werden. Baue einen Lagerplatz.

## The top bars

text-percent = { $number } %
text-daily = { $change } am Tag
text-date = Tag { $day }, { $time }
text-after_hours = Ruhe bis { $hour } Uhr
text-pause = Pause
text-speed_keys = Die Leertaste pausiert; 1 bis 4 wählen das Tempo.
text-save = Speichern
text-load = Laden
text-close = Schließen
text-cancel = Abbrechen
text-go_to_tip = Dorthin
text-governor = Verwalter
text-governor_tip = Lässt den Verwalter für dich bauen und Vorhaben beginnen. Du kannst jederzeit wieder übernehmen.
text-governor_did = Zuletzt wählte der Verwalter: { $move }
text-population = { $people } Bewohner, { $beds } Betten
text-population_tip = Reisende bleiben, solange ein Bett, Essen und Wasser übrig sind.
text-food = { $meals } Mahlzeiten
text-food_tip = Alle essen eine am Tag. Getreide, Mehl, rohes Fleisch und Milch müssen erst zubereitet werden.
text-drink = { $drinks } Wasser
text-drink_tip = Alle trinken eines am Tag, und auch die Felder brauchen Wasser.
text-insight = { $count } Wissen
text-insight_tip = Bezahlt Vorhaben. Es kommt jeden Morgen von deinen Leuten, dazu von Zielen, Reisenden und der Tüftlerhütte.
text-mood = Stimmung { $share }
text-mood_tip = Frohe Leute arbeiten schneller, verzweifelte gehen fort. Das Fenster Stadt zeigt die Gründe.
text-wealth = Wohlstand { $worth }
text-wealth_tip = Der Wert deiner Waren und Gebäude. Je höher er ist, desto größer und häufiger sind die Überfälle.

## The bottom bars

text-season =
    { $season }, { $days ->
        [one] letzter Tag
       *[other] noch { $days } Tage
    }
text-season_tip = Pflanzen wachsen mit { $growth } ihres üblichen Tempos. Im Winter wächst wenig.
text-show = Zeige
text-to_centre = Zum Lager
text-overlay_fertility = Je grüner der Boden, desto größer die Ernte.
text-overlay_pollution = Wo Abfall, Rauch, Leichen und volle Klos die Luft verpesten.
text-overlay_appeal = Wo es sich gut wohnt. Das hebt die Stimmung und lockt Reisende. Parks helfen, Rauch und Enge schaden.
text-overlay_density = Wie dicht bebaut es ist. Kinder bleiben innerhalb der Stadtgrenze, wilde Tiere außerhalb.
text-overlay_open_area = Die breiten Wege, die der Laster des Händlers nimmt.
text-overlay_electricity = Wie weit deine Masten reichen.
text-raid_due = { $count } Räuber kommen in { $hours } Std. aus dem { $side }
text-raid_on = Überfall! Verbliebene Räuber: { $count }
text-find_raider = Zum nächsten Räuber
text-warn_water = Wasser für keinen Tag
text-warn_food = Essen für keinen Tag
text-warn_full = Die Lager sind voll: Baue einen Lagerplatz
text-warn_homeless = Ohne Bett: { $count }
text-warn_ill = Krank: { $count }
text-warn_tipping =
    So kippt die Luft { $days ->
        [one] binnen eines Tages
       *[other] in { $days } Tagen
    }
text-warn_tipped = Die Luft ist gekippt; Abfall im Lager: { $waste }

## Building

text-build = Bauen
text-build_named = Bauen: { $building }
text-tab_industry = Gewerbe
text-tab_food = Essen
text-tab_homes = Wohnen
text-tab_stores = Lager
text-tab_health = Pflege
text-tab_defence = Wehr
text-tab_power = Strom
text-tab_materials = Stoffe
text-tab_other = Rest
text-automatic = Bauplätze wählen lassen
text-automatic_tip = Ein Klick auf ein Gebäude steckt es sofort am besten Platz ab.
text-amount = { $count }× { $item }
text-cost = Kostet { $items }
text-lacking = Im Vorrat fehlen { $items }; die Baustelle wartet darauf.
text-camera_keys = WASD bewegt, Q und E drehen, das Mausrad zoomt. Ein Klick zeigt Einzelheiten.
text-placing_keys = Ein Klick setzt das Gebäude. R dreht es, Esc bricht ab.

## Inspecting a building

text-order = { $count } × { $recipe }
text-place_order = { $count } bestellen: { $recipe }
text-order_tip = Bestellt diese Chargen, egal wie viel im Lager ist.
text-ordered = Bestellte Chargen: { $count }
text-cancel_order = Bestellung aufheben
text-exchange = { $outputs } aus { $inputs }
text-makes = Gibt { $outputs }
text-uses = Verbraucht { $inputs }
text-factor_rate = { $name }: { $share } Tempo
text-factor_yield = { $name }: { $share } Ertrag
text-factor_rot = { $name }: { $share } Verderb
text-factor_emission = { $name }: { $share } Wirkung auf die Luft
text-factor_price = { $name }: { $share }
text-stage_sowing = Aussaat
text-stage_growing = Wachstum
text-stage_harvest = Ernte
text-herd = { $animal }: { $count } von { $most }
text-next_feeding = Nächste Fütterung
text-herd_terms = Alle { $hours } Std. frisst jedes Tier { $feed } und gibt { $gives }.
text-residents = Belegte Betten: { $count } von { $beds }
text-condition = Zustand { $left } von { $most }
text-weapon = { $damage } Schaden je Sekunde, { $range } Felder weit
text-bar_gate = Tor verriegeln
text-unbar_gate = Tor entriegeln
text-bar_gate_tip = Räuber kommen nie hindurch. Ein verriegeltes Tor hält auch deine Leute und Gäste auf.
text-posts = Wachen: { $count } von { $posts }
text-filled = { $share } voll
text-needs_cleaning = Muss geputzt werden
text-bearings = Peilungen: { $count }
text-no_grid = Kein Mast ist nah genug
text-grid = Netz: { $supply } verfügbar, { $demand } gebraucht
text-charge = Ladung
text-fuel = Brennstoff: { $items }
text-serve_first = Vorrang bei Knappheit
text-takes = Waren auswählen
text-all = Alle
text-none = Keine
text-under_construction = Im Bau
text-missing = Es fehlen noch { $items }
text-holds = Enthält { $items }
text-holds_many = Enthält { $count } Waren in { $kinds } Sorten
text-uses_left = Verbleibende Ernten: { $count }
text-demolish = Abreißen
text-demolish_sure = Wirklich?
text-demolish_tip = Baustoffe und Waren gehen zurück in den Vorrat.

## Inspecting a person

text-idle = Untätig
text-storing = Bringt Waren ins Lager
text-home = Zuhause: { $home }
text-no_home = Hat kein Bett
text-ill = Krank
text-ill_tip = Krankheit kostet Gesundheit, bis sie vergeht oder Medizin sie heilt.
text-tab_needs = Lage
text-tab_jobs = Arbeit
text-tab_why = Gründe
text-unmet = { $job }: { $reason }
text-could_do = Wäre jetzt möglich
text-own_priority_tip = Ein Klick ändert es nur für diese Person. Es leuchtet, solange es von der Stadt abweicht.
text-cause_habit = Zug zur Mitte
text-cause_surroundings = Umgebung
text-cause_hunger = Hunger
text-cause_thirst = Durst
text-cause_exposure = Kälte und Nässe
text-cause_pain = Schmerzen
text-cause_diet = Speiseplan
text-cause_grief = Trauer
text-cause_festival = Fest
text-cause_illness = Krankheit
text-cause_smoke = Schlechte Luft

## Goods

text-stock = Vorrat
text-keeps_for = Hält etwa { $days } Tage
text-worth_each = Wert je Stück: { $worth }
text-limits = Grenzen
text-limits_tip = Jedes Gut wird gesammelt, angebaut und gefertigt, bis so viel im Vorrat ist.
text-crafting = Handarbeit
text-crafting_tip = Lass jemanden etwas aus dem Vorrat fertigen, ganz ohne Werkstatt.
text-on_order = Bestellt

## Work

text-work = Arbeit
text-work_tip = Welche Arbeit Vorrang hat, und wann die Leute was tun.
text-tab_priorities = Vorrang
text-tab_schedule = Tagesablauf
text-priorities_hint = Bedürfnisse gehen immer vor. Bei gleichem Rang gilt die Reihenfolge von oben.
text-schedule_hint = Die Stunden, in denen etwas begonnen wird. Alles andere geschieht jederzeit.
text-priority_0 = Nie
text-priority_1 = Zuletzt
text-priority_2 = Normal
text-priority_3 = Zuerst

## The town

text-report = Stadt
text-report_tip = Stimmung, Wohnwert, die Luft und die Gefahr von Überfällen.
text-report_people = Bewohner
text-report_upkeep = Heute Morgen versorgt
text-report_air = Luft
text-report_danger = Räuber
text-headcount = Erwachsene: { $adults }, Kinder: { $children }, krank: { $ill }, bisher gestorben: { $dead }
text-menace = Nächster Überfall
text-menace_tip = Wohlstand füllt dies jeden Morgen. Ist es voll, werden Räuber gesichtet und kommen einen Tag später.
text-raid_announced = Unterwegs
text-defenders = Wachen: { $guards }, Türme: { $towers }
text-air =
    Luft: { $grade }{ $trend ->
        [rising] , wird schlechter
        [falling] , wird besser
       *[steady] { "" }
    }
text-air_tip = Essen verdirbt zu Abfall, Abfall verpestet die Luft, und schlechte Luft verdirbt Essen und macht krank. Kompostiere oder verbrenne den Abfall, und halte Öfen fern.
text-air_is_clean = sauber
text-air_is_stale = stickig
text-air_is_foul = schlecht
text-air_is_deadly = tödlich
text-no_trend = noch kein Trend
text-tipping_point = Ab { $level } kippt die Luft und wird von selbst schlechter.
text-tipping_in =
    So erreicht sie { $level } und kippt { $days ->
        [one] binnen eines Tages
       *[other] in { $days } Tagen
    }.
text-tipped = Über { $level }: Die Luft verdirbt Essen zu noch mehr Abfall.
text-waste_made = Verderb macht etwa { $count } Abfall am Tag, Klos noch mehr.
text-waste_cleared =
    { $count ->
        [0] Nichts beseitigt ihn: Kompostiere oder verbrenne ihn.
       *[other] Deine Gebäude beseitigen bis zu { $count } am Tag.
    }

## Barter

text-barter = Tausch
text-barter_tip = Tausche Waren mit dem Händler.
text-trader_here = Der Händler bleibt noch { $hours } Std.
text-trader_needs_post = Ein Händler kommt, sobald du den Tauschhandel kennst und einen Handelsposten hast.
text-trader_on_the_road = Der Händler ist unterwegs.
text-trader_due = Der Händler wird an Tag { $day } erwartet.
text-barter_hint = Wähle, was du nimmst, und dann Waren vom gleichen Wert.
text-bargain = Der Händler verlangt { $price }, du bietest { $offer }.
text-you_take = Du nimmst
text-you_give = Du gibst
text-from_stock = Anbieten aus
text-each = je { $worth }
text-enough = Genug
text-deal = Abgemacht
text-start_over = Von vorn

## Actions

text-actions = Vorhaben
text-actions_tip = Setze Wissen für neue Gebäude und Lebensweisen ein. Mehrere Vorhaben können zugleich laufen.
text-tab_within_reach = In Reichweite
text-tab_tree = Ganzer Baum
text-tree_hint = Grüne sind erledigt, graue ausgeschlossen. Ein Klick auf ein anderes zeigt seine Kosten und den Weg dorthin.
text-terms = { $price }, { $hours } Std.
text-start = Beginnen: { $terms }
text-start_named = Beginnen: { $action }
text-under_way = In Arbeit

## Goals

text-goal = Als Nächstes
text-goals = Ziele
text-goals_tip = Der Weg vom Lager bis zum Ruf. Die Reihenfolge der Ziele ist frei.
text-no_goals = Dieses Szenario hat keine Ziele.
text-won = Jemand antwortet
text-won_story = Eine Stimme dringt durch das Rauschen. Sie sind vier Tagesmärsche entfernt und bringen Saatgut mit.
text-epitaph = Zu ihrer besten Zeit hatte die Stadt { $people } Bewohner.

## The engine's own texts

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
text-engine-stopped_by = Steht still, es fehlt: { $multiplier }
text-engine-not_by_hand = Das lässt sich nicht von Hand fertigen: { $recipe }
text-engine-waiting_its_turn = Wartet, bis es an der Reihe ist
text-engine-too_poor = Kostet { $price }, vorhanden sind nur { $balance }
text-engine-growing = Wächst
text-engine-grazing = Die Tiere weiden
text-engine-too_few = Braucht { $count } × { $item }, vorhanden sind { $held }
text-engine-not_its_job = Das gehört nicht zu den Aufgaben
text-engine-job_forbidden = Das wurde untersagt
text-engine-out_of_hours = Es ist nicht die Tageszeit dafür
text-engine-not_needed = Das ist nicht nötig
text-engine-unfit = Nicht arbeitsfähig
text-engine-homeless = Es gibt kein Zuhause
text-engine-no_place = Es gibt keinen Ort dafür
text-engine-no_way = Es führt kein Weg dorthin
text-engine-none_in_stock = Dafür ist nichts im Vorrat
text-engine-places_taken = Alle Plätze sind besetzt oder außer Betrieb
text-engine-nothing_to_do = Es gibt nichts zu tun
text-engine-serves_a_need = Was einem Bedürfnis dient, hat keinen Rang
text-engine-off_map = Das liegt außerhalb der Karte
text-engine-in_the_way = Im Weg: { $other }
text-engine-bad_ground = Kein Baugrund: { $ground }
text-engine-too_steep = Der Boden ist zu steil
text-engine-no_anchor = Es gibt kein Gebäude, um das herum geplant werden kann
text-engine-no_free_site = Kein freier Bauplatz rund um: { $anchor }
text-engine-nothing_to_gather = In Reichweite gibt es nichts zu sammeln
text-engine-condition_unmet = Erfordert { $condition }
text-engine-condition_met = Durch eine frühere Entscheidung ausgeschlossen
text-engine-refused = Das geht jetzt nicht
text-engine-nested_too_deep = Hooks sind zu tief verschachtelt
text-engine-reloaded = In { $milliseconds } ms neu geladen
text-engine-reload_failed = Die Änderung enthält Fehler. Das Spiel läuft unverändert weiter.
text-engine-saved = Gespeichert unter { $file }
text-engine-loaded = { $file } geladen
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
text-engine-migrated = { $mod } wurde auf { $version } migriert

## Scenarios

scenario-ashfall = Aschefall
    .description = Mach aus einem Lager eine Stadt, halte sie sauber und sicher, errichte einen Funkmast und sende den Ruf.
scenario-metropolis = Metropole
    .description = Eine Stadt von Zehntausenden, zum Zusehen oder Weiterbauen. Die Einstellung `metropolis` sagt, wie viele es sind.

## Factions

faction-settlers = Siedler
    .description = Deine Leute.
faction-wild = Die Wildnis
    .description = Hirsche und Wildschweine.
faction-guests = Gäste
    .description = Reisende und Händler.
faction-raiders = Räuber
    .description = Sie nehmen, was andere geschaffen haben.

## Actions

action-shelter = Obdach
    .description = Schaltet die Hütte frei.
action-farming = Ackerbau
    .description = Schaltet Garten, Feld und Feldküche frei.
action-hunting = Jagd
    .description = Schaltet die Jagdhütte frei.
action-composting = Kompost
    .description = Schaltet den Komposthaufen frei, der aus Abfall bessere Ernten macht.
action-herbalism = Kräuterkunde
    .description = Schaltet das Kräuterbeet frei.
action-expedition = Expedition
    .description = Ein Trupp durchsucht die fernen Ruinen und bringt mit, was er findet.
action-open_gates = Offene Tore
    .description = Drei Siedler kommen sofort, und mehr Reisende. Schließt die Rationierung aus.
action-rationing = Rationierung
    .description = Drei Viertel des Essens genügen. Schließt offene Tore aus.
action-palisades = Palisaden
    .description = Schaltet Palisade, Tor und Wachturm frei.
action-poultry = Geflügel
    .description = Schaltet den Hühnerstall frei und fängt drei streunende Hennen ein.
action-herding = Viehzucht
    .description = Schaltet Weide und Metzgerei frei und fängt zwei streunende Ziegen ein.
action-milling = Müllerei
    .description = Schaltet Handmühle und Bäckerei frei.
action-brickmaking = Ziegelei
    .description = Schaltet den Brennofen für Ziegel und Holzkohle frei.
action-carpentry = Zimmerei
    .description = Schaltet das Haus frei.
action-commons = Allmende
    .description = Schaltet Park und Friedhof frei.
action-barter = Tauschhandel
    .description = Schaltet den Handelsposten frei.
action-militia = Miliz
    .description = Schaltet das Wachhaus frei.
action-smoking = Räuchern
    .description = Schaltet die Räucherei frei.
action-tanning = Gerben
    .description = Schaltet die Gerberei frei.
action-weaving = Weben
    .description = Schaltet die Weberei frei.
action-dairying = Käsen
    .description = Schaltet die Käserei frei.
action-brewing = Brauen
    .description = Schaltet die Schenke frei.
action-festival = Fest
    .description = Hebt zwei Tage lang die Stimmung, und zwei Siedler kommen.
action-incineration = Verbrennung
    .description = Schaltet den Müllofen frei.
action-crop_rotation = Fruchtfolge
    .description = Die Ernten fallen ein Viertel größer aus. Schließt Frühbeete aus.
action-cold_frames = Frühbeete
    .description = Alles wächst ein Drittel schneller und braucht mehr Hände. Schließt die Fruchtfolge aus.
action-smelting = Verhüttung
    .description = Schaltet die Schmelze frei.
action-smithing = Schmieden
    .description = Schaltet die Schmiede für Werkzeug, Speere und Draht frei.
action-glassmaking = Glasmachen
    .description = Der Brennofen schmilzt Glas.
action-medicine = Heilkunde
    .description = Schaltet die Klinik frei.
action-masonry = Mauerwerk
    .description = Schaltet Wohnblock, Kühlkeller und Ziegelmauer frei.
action-filters = Filter
    .description = Schaltet den Luftwäscher frei.
action-drill = Drill
    .description = Wachen und Türme schlagen um die Hälfte schneller zu. Schließt Stillhalten aus.
action-lie_low = Stillhalten
    .description = Überfälle sind ein Drittel kleiner, doch es kommen weniger Reisende. Schließt Drill aus.
action-haggling = Feilschen
    .description = Der Händler verlangt weniger.
action-salvage_run = Bergung
    .description = Ein Trupp zieht in die tote Stadt, wo es Bücher und Maschinen gibt.
action-machining = Mechanik
    .description = Schaltet die Werkstatt frei.
action-electricity = Elektrizität
    .description = Schaltet Masten, Windrad, Motor und die elektrischen Betriebe frei.
action-storage_cells = Zellen
    .description = Schaltet Solarmodul und Batterie frei.
action-electronics = Elektronik
    .description = Die Werkstatt fertigt Röhren.
action-radio = Funk
    .description = Schaltet den Funkmast frei.
action-the_call = Der Ruf
    .description = Sag allen, die zuhören, dass es hier ein Zuhause gibt. Halte bis zur Antwort durch, und du hast gewonnen.

## Goals

goal-sawmill = Säge Bretter
    .description = Setze ein Sägewerk neben das Lager. Deine Leute bringen die Baustoffe und bauen es auf.
goal-water = Grabe einen Brunnen
    .description = Das Wasser reicht drei Tage. Baue einen Brunnen.
goal-farming = Lerne den Ackerbau
    .description = Auch die Rationen reichen nicht lange. Öffne die Vorhaben und beginne den Ackerbau.
goal-camp_life = Richte das Lager ein
    .description = Baue ein Klohäuschen, damit der Boden sauber bleibt, und eine Feuerstelle für die Abende.
goal-garden = Lege einen Garten an
    .description = Gemüse ist das schnellste Essen. Die Ansicht Fruchtbarkeit zeigt, wo es am besten wächst.
goal-beds = Sorge für Betten
    .description = Erforsche Obdach und baue eine Hütte. Reisende bleiben, wenn ein Bett, Essen und Wasser übrig sind.
goal-study = Zerlege Dinge
    .description = Baue eine Tüftlerhütte. Sie macht aus übrigem Schrott das Wissen, das Vorhaben kosten.
goal-grain = Sorge für den Winter vor
    .description = Im Winter wächst wenig, doch Rationen halten sich. Baue ein Feld, eine Feldküche und einen zweiten Brunnen.
goal-compost = Werde den Abfall los
    .description = Essen verdirbt zu Abfall, Abfall verpestet die Luft, und schlechte Luft verdirbt Essen. Baue einen Komposthaufen.
goal-spear = Fertige einen Speer
    .description = Räuber werden von deinem Besitz hören. Lass einen Speer in Handarbeit fertigen.
goal-tower = Halte Wache
    .description = Erforsche Palisaden und baue einen Wachturm neben deinen Vorräten.
goal-village = Wachse auf zwölf
    .description = In eine schöne Stadt kommen mehr Reisende: siehe die Ansicht Wohnwert. Parks helfen, Rauch schadet.
goal-stores = Schaffe Platz für Waren
    .description = Ist das Lager voll, kann niemand mehr Wasser oder Essen einbringen. Baue einen Lagerplatz.
goal-outpost = Breite dich aus
    .description = Was nah am Lager liegt, geht zur Neige. Baue einen Außenposten bei ferneren Wäldern oder Ruinen.
goal-guards = Stelle eine Wache auf
    .description = Baue ein Wachhaus. Dort melden sich Leute, solange Speere im Vorrat sind.
goal-trade = Schließe einen Handel
    .description = Baue einen Handelsposten mit freiem Platz ringsum, und tausche, wenn der Händler kommt.
goal-bread = Backe Brot
    .description = Mühle und Bäckerei machen mit demselben Getreide fast doppelt so viele satt.
goal-metal = Schmilz Metall
    .description = Baue einen Brennofen und eine Schmelze, weit weg von Häusern und Feldern.
goal-incinerator = Halte die Luft sauber
    .description = Eine Stadt macht mehr Abfall, als ihre Felder brauchen. Baue am Stadtrand einen Müllofen.
goal-machines = Fertige Bauteile
    .description = Wachse auf 28 Bewohner und baue eine Werkstatt.
goal-power = Bring Licht in die Stadt
    .description = Stelle einen Mast auf und in seiner Reichweite ein Windrad.
goal-mast = Errichte den Funkmast
    .description = Wachse auf 40 Bewohner, erforsche den Funk und errichte den Funkmast in Reichweite eines Masts.
goal-call = Sende den Ruf
    .description = Gib dem Funkmast Strom, bis er 20 Peilungen hat, wachse auf 45 und sende den Ruf. Auch Räuber hören zu.

## Buildings

building-camp = Lager
    .description = Fasst den Vorrat, hat sechs Betten und schickt Leute zum Sammeln in die Umgebung. Schleifen Räuber das letzte, ist alles verloren.
building-stockpile = Lagerplatz
    .description = Fasst mehr Vorrat und verkürzt die Wege in seiner Nähe.
building-chest = Truhe
    .description = Fasst drei Stapel. Wähle, was sie annimmt, und stelle sie neben den Betrieb, der es braucht.
building-larder = Speisekammer
    .description = Fasst nur Essen und Wasser, damit Baustoffe sie nicht verdrängen. Essen hält darin etwas länger.
building-cold_store = Kühlkeller
    .description = Ein Ziegelkeller, in dem Essen und Zutaten viermal so lange halten.
building-outpost = Außenposten
    .description = Schickt drei weitere Leute zum Sammeln in seine Umgebung.
building-shack = Hütte
    .description = Hat drei Betten.
building-house = Haus
    .description = Hat fünf Betten und macht seine Straße etwas schöner.
building-tenement = Wohnblock
    .description = Hat zwölf Betten. Zu viele nebeneinander machen ein Viertel eng.
building-fire_pit = Feuerstelle
    .description = Hier braten die Leute Fleisch, wärmen sich und sitzen abends beisammen.
building-park = Park
    .description = Verschönert die Straßen ringsum. Das hebt die Stimmung und lockt Reisende.
building-tavern = Schenke
    .description = Braut Bier und schenkt es abends aus. Reisende, die hier einkehren, haben mehr zu erzählen.
building-guard_house = Wachhaus
    .description = Hier werden drei Leute zu Wachen, jeder mit einem Speer aus dem Vorrat. Pausiere es, um sie zurück an die Arbeit zu schicken.
building-watchtower = Wachturm
    .description = Trifft Räuber im Umkreis von zehn Feldern, über jede Mauer hinweg.
building-wall = Palisade
    .description = Räuber umgehen sie, wenn sie können, und müssen sie sonst durchbrechen. Lass ein Tor darin.
building-brick_wall = Ziegelmauer
    .description = Hält dreimal so lange wie eine Palisade.
building-gate = Tor
    .description = Lässt deine Leute und Gäste durch eine Mauer, und sonst niemanden.
building-well = Brunnen
    .description = Füllt sich von selbst, genug für etwa fünfzehn Leute. Im Sommer und in verseuchtem Boden gibt er weniger.
building-rain_butt = Regentonne
    .description = Füllt sich bei Regen schnell und kostet keine Ziegel.
building-field = Feld
    .description = Trägt Getreide. Es braucht guten Boden, Regen und saubere Luft, und im Winter wächst es kaum.
building-garden = Garten
    .description = Trägt Gemüse, das schnell wächst und roh essbar ist, sich aber nicht hält.
building-herb_bed = Kräuterbeet
    .description = Trägt Kräuter für Umschläge und Medizin.
building-coop = Hühnerstall
    .description = Bis zu vier Hennen machen aus Getreide doppelt so viele Eier, zu jeder Jahreszeit.
building-pasture = Weide
    .description = Bis zu sechs Ziegen geben Milch und Wolle. Sie fressen Getreide und verhungern ohne.
building-hunters_hut = Jagdhütte
    .description = Schickt zwei Leute nach Hirschen und Wildschweinen. Ausgerottetes Wild kommt nicht wieder.
building-kitchen = Feldküche
    .description = Backt aus Getreide Rationen und kocht Eintopf aus Fleisch und Gemüse.
building-mill = Handmühle
    .description = Mahlt Getreide zu Mehl.
building-bakery = Bäckerei
    .description = Backt aus Mehl Brot. Ihr Ofen brennt Stämme oder Holzkohle.
building-butcher = Metzgerei
    .description = Macht Fleisch aus den Ziegen und Hennen, für die kein Gehege Platz hat.
building-dairy = Käserei
    .description = Macht Käse aus Milch, ehe sie sauer wird.
building-smokehouse = Räucherei
    .description = Räuchert von selbst Fleisch, damit es sich hält. Sie brennt Stämme und raucht ein wenig.
building-trading_post = Handelsposten
    .description = Jeden dritten Tag hält hier ein Händler. Lass breite Wege für den Laster.
building-clinic = Klinik
    .description = Destilliert die Medizin, die Krankheiten heilt, und hat vier Betten, in denen Geschwächte genesen.
building-sawmill = Sägewerk
    .description = Sägt Stämme zu Brettern.
building-study = Tüftlerhütte
    .description = Macht aus Büchern und übrigem Schrott Wissen. Pausiere sie, um Schrott zu sparen.
building-weaver = Weberei
    .description = Webt Wolle zu Tuch und näht Mäntel.
building-tannery = Gerberei
    .description = Gerbt Häute zu Leder und näht Mäntel. Sie stinkt.
building-kiln = Brennofen
    .description = Brennt Ziegel und Holzkohle und schmilzt später Glas. Er braucht Brennstoff und raucht.
building-smelter = Schmelze
    .description = Schmilzt Schrott mit Holzkohle zu Metall. Halte ihren Rauch von Häusern und Feldern fern.
building-smithy = Schmiede
    .description = Schmiedet Werkzeug und Speere und zieht Draht.
building-machine_shop = Werkstatt
    .description = Fertigt Bauteile aus Metall und Draht, später auch Röhren.
building-outhouse = Klohäuschen
    .description = Hält den Boden für etwa ein Dutzend Leute sauber, solange jemand Zeit zum Leeren findet.
building-compost_heap = Komposthaufen
    .description = Macht von selbst langsam Kompost aus Abfall: aus etwa zehn am Tag.
building-incinerator = Müllofen
    .description = Verbrennt Abfall viel schneller, als er verrottet. Er braucht Brennstoff und raucht.
building-scrubber = Luftwäscher
    .description = Zieht den Schmutz durch eine Schicht Holzkohle aus der Luft ringsum.
building-graveyard = Friedhof
    .description = Wer hier ruht, wird weniger bitter betrauert und verseucht den Boden nicht wie in einem flachen Grab.
building-pole = Mast
    .description = Verbindet alles im Umkreis von neun Feldern zu einem Netz, auch andere Masten.
building-turbine = Windrad
    .description = Liefert Strom, solange Wind weht.
building-solar_panel = Solarmodul
    .description = Liefert tagsüber Strom, unter Wolken wenig.
building-engine = Motor
    .description = Verbrennt Stämme oder Holzkohle, wenn sonst nichts das Netz versorgt. Er raucht.
building-battery = Batterie
    .description = Speichert übrigen Strom für die Flaute oder die Nacht.
building-power_saw = Kreissäge
    .description = Holt von selbst mehr Bretter aus jedem Stamm, soweit der Strom reicht.
building-arc_furnace = Lichtbogenofen
    .description = Schmilzt Schrott ohne Rauch und Holzkohle, soweit der Strom reicht.
building-electric_mill = Elektromühle
    .description = Mahlt von selbst Mehl, soweit der Strom reicht.
building-radio_mast = Funkmast
    .description = Hoch genug, um jenseits der Asche gehört zu werden. Solange er Strom hat, nimmt er die Peilungen, die der Ruf braucht.

## Items

item-log = Stämme
    .description = Von gefällten Bäumen. Sie werden zersägt, verbaut und verbrannt.
item-plank = Bretter
    .description = Aus Stämmen gesägt. Die meisten Gebäude brauchen sie.
item-scrap = Schrott
    .description = Aus Ruinen geborgen, die sich erschöpfen. Er wird untersucht oder eingeschmolzen.
item-brick = Ziegel
    .description = Aus Trümmern geborgen oder aus Lehm gebrannt.
item-clay = Lehm
    .description = Aus Gruben, die nie versiegen. Ein Brennofen brennt ihn.
item-charcoal = Holzkohle
    .description = Brennt dreimal so lange wie ein Stamm, und heiß genug zum Schmieden.
item-glass = Glas
    .description = Für Arzneiflaschen, Solarmodule und Röhren.
item-wire = Draht
    .description = Aus Wracks gerissen oder in der Schmiede gezogen.
item-metal = Metall
    .description = Aus Schrott geschmolzen.
item-parts = Bauteile
    .description = Woraus Maschinen bestehen.
item-valve = Röhren
    .description = Das Herz eines Funkgeräts.
item-wool = Wolle
    .description = Von Ziegen gekämmt und zu Tuch gewebt.
item-cloth = Tuch
    .description = Für Mäntel und für die Betten einer Klinik.
item-hide = Häute
    .description = Eine Gerberei macht Leder daraus.
item-leather = Leder
    .description = Für Mäntel und für die Treibriemen von Maschinen.
item-tools = Werkzeug
    .description = Solange es welches gibt, arbeiten die Leute schneller. Es nutzt sich ab.
item-coat = Mäntel
    .description = Sie halten die Hälfte von Kälte und Regen ab. Sie nutzen sich ab.
item-spear = Speere
    .description = Jede Wache und jeder Wachturm braucht einen.
item-poultice = Umschläge
    .description = Sie lindern Wunden und Fieber, heilen aber nichts.
item-medicine = Medizin
    .description = Sie heilt Krankheiten.
item-beer = Bier
    .description = Wird abends in der Schenke ausgeschenkt.
item-book = Bücher
    .description = In der Tüftlerhütte gelesen, bringen sie viel Wissen.
item-trinket = Tand
    .description = Zu nichts nütze, doch der Händler zahlt gut dafür.
item-water = Wasser
    .description = Alle trinken eines am Tag, und auch die Felder brauchen es.
item-berries = Beeren
    .description = Von Brombeersträuchern gepflückt. Sie halten sich nicht.
item-greens = Gemüse
    .description = Wächst in Gärten und wird roh gegessen.
item-egg = Eier
    .description = Im Hühnerstall gelegt.
item-roast = Braten
    .description = Fleisch von der Feuerstelle.
item-stew = Eintopf
    .description = Damit reicht wenig Fleisch für viele.
item-bread = Brot
    .description = Mehr Mahlzeiten gibt Getreide nicht her.
item-ration = Rationen
    .description = Harter Zwieback, der sich wochenlang hält.
item-cheese = Käse
    .description = Er hält einen Winter lang.
item-smoked_meat = Rauchfleisch
    .description = Es hält einen Winter lang.
item-grain = Getreide
    .description = Wird gebacken, gemahlen, gebraut und ans Vieh verfüttert.
item-flour = Mehl
    .description = Eine Bäckerei macht Brot daraus.
item-meat = Rohes Fleisch
    .description = Brate, koche oder räuchere es, ehe es verdirbt.
item-milk = Milch
    .description = Eine Käserei macht Käse daraus.
item-herbs = Kräuter
    .description = Für Umschläge und Medizin.
item-goat = Ziegen
    .description = Zwei auf einer Weide gründen eine Herde.
item-hen = Hennen
    .description = Zwei in einem Stall gründen eine Schar.
item-waste = Abfall
    .description = Er verpestet die Luft um das Lager, in dem er liegt. Kompostiere oder verbrenne ihn.
item-compost = Kompost
    .description = Wird jeden Morgen auf die Felder gebracht, für eine bessere Ernte.

## Recipes

recipe-split_plank = Brett spalten
recipe-dried_berries = Beeren dörren
recipe-rough_spear = Speer zusammenbinden
recipe-poultice = Umschläge machen
recipe-trinket = Tand basteln
recipe-study = Dinge zerlegen
recipe-read = Buch lesen
recipe-bearing = Peilung nehmen
recipe-water = Wasser schöpfen
recipe-rainwater = Regen auffangen
recipe-roast = Fleisch braten
recipe-ration = Rationen backen
recipe-stew = Eintopf kochen
recipe-flour = Mehl mahlen
recipe-bread = Brot backen
recipe-cheese = Käse machen
recipe-smoked_meat = Fleisch räuchern
recipe-beer = Bier brauen
recipe-butcher_goat = Ziege schlachten
recipe-butcher_hen = Henne schlachten
recipe-plank = Bretter sägen
recipe-fine_plank = Bretter fein sägen
recipe-brick = Ziegel brennen
recipe-charcoal = Holzkohle brennen
recipe-glass = Glas schmelzen
recipe-metal = Metall schmelzen
recipe-arc_metal = Elektrisch schmelzen
recipe-wire = Draht ziehen
recipe-parts = Bauteile fertigen
recipe-valve = Röhre blasen
recipe-cloth = Tuch weben
recipe-leather = Leder gerben
recipe-tools = Werkzeug schmieden
recipe-spear = Speere schmieden
recipe-wool_coat = Wollmäntel nähen
recipe-leather_coat = Ledermäntel nähen
recipe-medicine = Medizin destillieren
recipe-compost = Abfall kompostieren
recipe-incinerate = Abfall verbrennen

## Units

unit-survivor = Überlebender
    .description = Sorgt erst für sich und baut, ackert, trägt, fertigt und sammelt dann.
unit-child = Kind
    .description = Spielt in den Straßen und ist nach sechs Tagen erwachsen.
unit-guard = Wache
    .description = Geht Streife und kämpft gegen Räuber, und tut sonst nichts außer Reparaturen.
unit-raider = Räuber
    .description = Läuft zum nächsten Lager und flieht mit dem Besten daraus. Ist er ausgesperrt, bricht er durch Mauern.
unit-marauder = Marodeur
    .description = Kommt mit den größeren Überfällen, macht nieder, wer im Weg steht, und schleift das Lager.
unit-fleeing_raider = Fliehender Räuber
    .description = Fällt er vor dem Kartenrand, gehört seine Beute wieder dir.
unit-traveller = Reisender
    .description = Bleibt, wenn ein Bett, Essen und Wasser übrig sind, und tauscht sonst Neuigkeiten und zieht weiter.
unit-trader = Händler
    .description = Fährt auf den breitesten Wegen zum Handelsposten und tauscht dort fast einen Tag lang.
unit-deer = Hirsch
    .description = Gibt Fleisch und eine Haut. Hirsche vermehren sich im Frühling am schnellsten und im Winter gar nicht.
unit-boar = Wildschwein
    .description = Ist schwerer zu erlegen als ein Hirsch und gibt mehr Fleisch.

## Needs

need-food = Essen
    .description = Eine Mahlzeit am Tag.
need-water = Wasser
    .description = Ein Trunk am Tag.
need-rest = Ruhe
    .description = Müde Leute arbeiten langsam.
need-relief = Notdurft
    .description = Ohne Klohäuschen in der Nähe verschmutzen die Leute den Boden.
need-shelter = Obdach
    .description = Kälte und Regen zehren daran. Eine Nacht im Bett stellt es wieder her, und ein Feuer hilft.
need-mood = Stimmung
    .description = Frohe Leute arbeiten schneller. Wer keine mehr hat, geht für immer.
need-health = Gesundheit
    .description = Sie erholt sich von selbst, wenn nichts schneller an ihr zehrt.
need-resistance = Abwehrkraft
    .description = Schlechte Luft, Kälte und Nässe zehren daran. Ist sie dahin, wird man krank.
need-rut = Schonzeit

## Jobs

job-eat = Isst
job-drink = Trinkt
job-sleep = Schläft
job-collapse = Schläft im Freien
job-use_outhouse = Geht aufs Klo
job-go_outdoors = Geht hinter einen Busch
job-warm_up = Wärmt sich auf
job-drink_beer = In der Schenke
job-sit_by_fire = Sitzt am Feuer
job-stroll = Spaziert im Park
job-take_medicine = Nimmt Medizin
job-apply_poultice = Legt einen Umschlag an
job-convalesce = Ruht in der Klinik
job-play = Spielt
job-build = Baut
job-supply = Bringt Baustoffe
job-repair = Repariert
job-farm = Ackert
job-haul_crops = Trägt für Felder
job-herd = Hütet Vieh
job-feed = Trägt fürs Vieh
job-handcraft = Fertigt von Hand
job-craft = Fertigt
job-gather = Sammelt
job-stoke = Bringt Brennstoff
job-haul = Trägt
job-clean = Putzt
job-bury = Begräbt
job-enlist = Tritt der Wache bei
job-patrol = Auf Streife
job-defend = Verteidigt die Stadt
job-loot = Plündert
job-fight_defenders = Kämpft
job-assault = Greift an
job-raze = Schleift das Lager
job-breach = Bricht ein
job-graze = Äst

## Resources

resource-tree = Kiefer
    .description = Gibt Stämme und wächst aus ihrem Stumpf nach.
resource-stump = Stumpf
    .description = In drei Tagen wächst daraus eine Kiefer, wenn er nicht überbaut wird.
resource-dead_tree = Toter Baum
    .description = Gibt Stämme, hin und wieder auch Holzkohle.
resource-bush = Brombeerstrauch
    .description = Gibt Beeren, die im Winter schwer zu finden sind.
resource-bare_bush = Kahler Strauch
    .description = Nach fünf Tagen trägt er wieder.
resource-herb_patch = Wildkräuter
    .description = Sie wachsen nicht nach.
resource-clay_pit = Lehmgrube
    .description = Gibt Lehm ohne Ende.
resource-rubble = Trümmer
    .description = Gibt Schrott und Ziegel, hin und wieder auch Besseres.
resource-wreck = Wrack
    .description = Gibt Draht und Schrott.
resource-corpse = Leiche
    .description = Verpestet die Luft, bis jemand sie begräbt.

## Grounds

ground-grass = Gras
ground-scrub = Gestrüpp
ground-ash = Asche
ground-road = Alte Straße
ground-mud = Schlamm
ground-water = Wasser

## Layers

layer-pollution = Verschmutzung
layer-fertility = Fruchtbarkeit
layer-density = Dichte
layer-charm = Reiz
layer-appeal = Wohnwert
layer-open_area = Freie Fläche

## Movements

movement-wheels = Räder

## Seasons

season-spring = Frühling
season-summer = Sommer
season-autumn = Herbst
season-winter = Winter

## Upkeep

upkeep-tools = Werkzeug
    .description = Die Leute arbeiten ein Viertel schneller. Fünfzehn verschleißen einen Satz am Tag.
upkeep-coats = Mäntel
    .description = Die Leute spüren Kälte und Regen nur halb. Zwanzig verschleißen einen Mantel am Tag.
upkeep-compost = Kompost
    .description = Die Ernten fallen ein Viertel größer aus. Drei Felder brauchen eine Fuhre am Tag.

## Multipliers

multiplier-sunlight = Sonne
multiplier-wind = Wind
multiplier-rain = Regen
multiplier-season = Jahreszeit
multiplier-moisture = Bodenfeuchte
multiplier-springs = Grundwasser
multiplier-warmth = Wärme
multiplier-chill = Kälte und Nässe
multiplier-breeding = Paarungszeit
multiplier-soil = Boden
multiplier-rotation = Fruchtfolge
multiplier-frames = Frühbeete
multiplier-manure = Kompost
multiplier-foul_air = Schlechte Luft
multiplier-clean_air = Saubere Luft
multiplier-clean_ground = Sauberer Boden
multiplier-shade = Schatten
multiplier-cool = Kühle
multiplier-filth = Schmutz
multiplier-overflow = Muss geleert werden
multiplier-electricity = Strom
multiplier-combustion = Brennstoff
multiplier-soundness = Bauzustand
multiplier-appetite = Appetit
multiplier-variety = Auswahl an Essen
multiplier-grief = Trauer
multiplier-festivity = Fest
multiplier-vigour = Frische
multiplier-spirits = Laune
multiplier-fitness = Verfassung
multiplier-illness = Krankheit
multiplier-tools = Werkzeug
multiplier-clothing = Kleidung
multiplier-drill = Drill
multiplier-markup = Aufschlag des Händlers
