"""Nouns that stand for each other in talk about an incident: "the crawler" for "our robot"."""

from functools import lru_cache

# Words between commas mean much the same. Those after the colon may be said of any of them.
_KINDS = """
robot crawler rover ugv bot quadruped rov, drone uav quadcopter quad copter hexacopter: machine unit vehicle platform
drone uav quadcopter quad copter hexacopter, helicopter chopper heli helo medevac: aircraft bird ship
plane airplane aeroplane jet airliner turboprop freighter airtanker, glider, balloon: aircraft bird flight
satellite spacecraft orbiter probe, capsule spacecraft ship, rocket booster launcher, lander: vehicle bird craft
car sedan saloon hatchback estate suv jeep cruiser, taxi cab, van minivan, bus coach shuttle minibus: vehicle
camper motorhome caravan, trailer, buggy cart, atv quad, plough plow gritter, snowcat groomer cat: vehicle machine
truck lorry hgv pickup rig flatbed semi tanker wrecker: vehicle unit
ambulance rig truck bus, engine pump appliance truck rig: vehicle unit
bike bicycle cycle, bike motorbike motorcycle moped scooter, sled sledge snowmobile toboggan, train tram: vehicle
locomotive loco engine, carriage coach car wagon railcar, train express freight service: unit
digger excavator backhoe, dozer bulldozer, loader, tractor, crane, forklift, harvester combine: machine vehicle
compressor, press, dryer, lathe, conveyor belt, drill, mixer, hoist, turbine, transformer: machine unit
boat dinghy skiff launch yacht sailboat sloop trawler cruiser catamaran, kayak canoe, raft inflatable: boat vessel craft
ship ferry freighter tanker barge coaster liner tug cutter carrier: vessel ship
house home cottage bungalow residence farmhouse cabin villa, flat apartment unit: building address property structure
hut shelter cabin refuge bothy lodge, shed barn outbuilding garage hangar, church chapel: building structure
tent marquee, block tower, library, museum, theatre theater cinema, bank, stadium arena: building structure place
shop store supermarket pharmacy bakery, cafe restaurant diner, pub bar, school, hotel motel: building premises place
factory plant mill works warehouse depot refinery, hospital clinic infirmary, hall gym: building site place facility
farm ranch, quarry pit mine, camp campsite campground, station, airport airfield, harbour harbor port marina: site place
basement cellar, attic loft, lab laboratory, office, kitchen, bedroom, bathroom, classroom, ward, lobby: room space
stairs stairwell staircase stairway stair steps, lift elevator chairlift, corridor hallway hall passage aisle
floor level storey deck, roof rooftop top, catwalk walkway gantry, balcony terrace, scaffold scaffolding
door doorway entrance entry exit gate hatch, hole gap opening void breach cavity, crack split fracture, window skylight
tunnel passage drift tube bore, shaft well, cave cavern chamber, drain sewer culvert, ditch trench
road street lane avenue highway motorway freeway carriageway route bypass court, path track trail: address location
junction crossroads intersection, runway strip airstrip, pad helipad, slope run piste trail, ramp slip slipway
pier jetty quay dock wharf berth pontoon, beach shore shoreline sands, bay cove inlet, reef rocks shoal, island isle
bridge footbridge overpass span viaduct, fence barrier railing barricade, roadblock checkpoint cordon, wall facade side
dam levee dyke dike embankment bank, ledge shelf, ridge crest spur, pass saddle col, valley glen
river stream creek canal channel brook, lake reservoir pond tarn loch, sea swell surf, flood floodwater: water
gully ravine gorge canyon, cliff crag face, summit top peak, hill slope hillside mountain
field meadow pasture paddock clearing pitch, wood woods forest trees timber, brush scrub bushes, yard garden courtyard
fire blaze flames, smoke plume, explosion blast, crash collision accident wreck pileup, fight brawl scuffle: incident
storm squall cell front thunderstorm blizzard, fog mist cloud, wind gusts breeze, rain downpour shower: weather
avalanche slide landslide mudslide rockfall fall collapse, rubble debris wreckage pile heap, rock boulder stone
beam girder joist timber rafter, pillar column post, slab concrete, plank board, mast pylon tower pole
tree trunk log oak pine fir spruce birch willow snag, branch limb bough
leak spill puddle slick sheen, gas fumes vapour vapor cloud, smell odour odor: stuff substance
fuel diesel petrol gasoline oil, chemical acid powder liquid chlorine ammonia solvent: stuff substance product
drum barrel, tank vat vessel silo, cylinder bottle canister flask, box crate case, bin dumpster skip: container
bucket pail, can jerrycan, pallet load cargo freight shipment, supplies provisions stores: container
bag rucksack backpack pack kit, bag suitcase case briefcase luggage, bag handbag purse, parcel package box: item object
hose line, rope line cord hawser, cable wire line tether, pipe main line pipeline, valve shutoff stopcock, hydrant plug
stretcher litter gurney cot basket, wheelchair chair, ladder aerial, saw chainsaw cutter, spreader jaws: tool kit gear
crowbar bar, jack, winch hoist, shovel spade, wrench spanner, axe hatchet: tool kit gear
defibrillator aed defib, splint brace, injector epipen: kit gear
camera imager cam, antenna dish aerial, radio handset, phone mobile cellphone, beacon transmitter: device unit
sensor detector meter monitor gauge probe, computer laptop tablet, screen display monitor, sonar scanner: device unit
battery pack cell, generator genny, fan blower ventilator, engine motor outboard, pump, heater boiler furnace: unit
thruster jet, propeller prop screw rotor, breaker switch fuse, panel array, power electricity supply: unit
lamp light torch flashlight, alarm siren, arm manipulator, claw gripper, wheel tyre tire, parachute chute canopy wing
picture photo image photograph shot, video footage feed, map chart plan sketch, list manifest paperwork, signal link
helmet hat, coat jacket, mask respirator, boot shoe, lifejacket vest, blanket cover, tarp tarpaulin sheet cover
pills tablets medication medicine, wound cut injury laceration gash, bandage dressing, fracture break injury
knife blade, gun pistol handgun firearm rifle shotgun: weapon
dog spaniel collie labrador shepherd terrier puppy hound, cat kitten, horse mare pony stallion foal: animal pet
cow bull calf, deer stag, bear, seal, whale, moose elk, snake, goat, ewe lamb: animal
cows cattle herd, sheep flock, horses ponies: animals livestock
man male guy gentleman chap fellow bloke, woman female lady, father dad, mother mom mum mam, grandmother gran grandma
boy lad son, girl lass daughter, baby infant toddler, teenager teen youth, pupil student: child kid youngster
children kids pupils students, couple pair, crowd group party people, crew team, walkers hikers, residents occupants
doctor physician doc, medic paramedic, guard watchman, caretaker janitor custodian, skipper captain master
boss foreman manager supervisor, teacher instructor coach, officer policeman constable, firefighter fireman
walker hiker, cyclist rider biker motorcyclist snowboarder, kayaker paddler canoeist, sailor crewman deckhand seaman
worker employee labourer laborer workman, driver trucker motorist, customer shopper, caller informant witness
victim casualty patient survivor, resident occupant homeowner tenant owner, suspect intruder burglar thief offender
"""


def _pairs() -> dict[tuple[str, str], str]:
    pairs: dict[tuple[str, str], str] = {}
    for line in _KINDS.strip().splitlines():
        groups, _, general = line.partition(":")
        for group in map(str.split, groups.split(",")):
            pairs |= {(one, other): "kind" for one in group for other in general.split()}
            pairs |= {(other, one): "kind" for one in group for other in general.split()}
            pairs |= {(one, other): "synonym" for one in group for other in group}
    return pairs


@lru_cache(maxsize=1)
def _kin() -> dict[str, dict[str, str]]:
    kin: dict[str, dict[str, str]] = {}
    for (one, other), relation in _pairs().items():
        kin.setdefault(one, {})[other] = relation
    return kin


def kin_of(noun: str) -> dict[str, str]:
    """The nouns that may stand for the same thing, each as a "synonym" or as a wider or narrower "kind"."""
    return _kin().get(noun, {})


@lru_cache(maxsize=1)
def _lines() -> dict[str, set[int]]:
    lines: dict[str, set[int]] = {}
    for number, line in enumerate(_KINDS.splitlines()):
        for noun in line.replace(",", " ").replace(":", " ").split():
            lines.setdefault(noun, set()).add(number)
    return lines


def are_unlike(one: str, other: str) -> bool:
    """Whether both nouns are listed, and never on one line: a tractor and a drone."""
    lines = _lines()
    return one in lines and other in lines and lines[one].isdisjoint(lines[other])
