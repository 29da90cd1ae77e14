"""Nouns that stand for each other in talk about an incident: "the crawler" for "our robot"."""

from functools import lru_cache

# Words between commas mean much the same. Those after the colon may be said of any of them.
_KINDS = """
robot crawler rover ugv bot quadruped rov, drone uav quadcopter quad copter hexacopter: machine unit vehicle platform
drone uav quadcopter copter, helicopter chopper heli helo, plane airplane aeroplane jet airliner, glider: aircraft bird
satellite spacecraft orbiter probe, capsule spacecraft ship, rocket booster launcher: vehicle bird craft
car sedan saloon hatchback estate suv jeep, taxi cab, van minivan, bus coach, camper motorhome caravan: vehicle
truck lorry hgv pickup rig flatbed semi tanker, ambulance rig truck bus, engine pump appliance truck rig: vehicle unit
bike bicycle cycle, bike motorbike motorcycle moped scooter, sled sledge snowmobile toboggan, train tram: vehicle
digger excavator, dozer bulldozer, loader, tractor, crane, forklift, compressor, press, dryer, lathe: machine vehicle
boat dinghy skiff launch yacht sailboat trawler cruiser catamaran, kayak canoe, raft inflatable: boat vessel craft
ship ferry freighter tanker barge coaster liner tug: vessel ship
house home cottage bungalow residence farmhouse, flat apartment unit: building address property structure place
hut shelter cabin refuge bothy lodge, shed barn outbuilding garage, church chapel, tent marquee: building structure
shop store supermarket pharmacy bakery, cafe restaurant, school, hotel, hall gym, station: building premises place
factory plant mill works warehouse depot, hospital clinic infirmary, farm ranch, quarry pit mine: building site place
basement cellar, attic loft, lab laboratory, office, kitchen, bedroom, bathroom, classroom, ward: room space
stairs stairwell staircase stairway stair steps, lift elevator, corridor hallway hall passage, floor level storey
door doorway entrance entry exit gate hatch, hole gap opening void breach, tunnel passage drift tube, roof rooftop top
road street lane avenue highway motorway carriageway route, path track trail, junction crossroads intersection
bridge footbridge overpass span, fence barrier railing, wall facade side, dam levee dyke dike embankment, ledge shelf
river stream creek canal channel, lake reservoir pond tarn loch, sea swell surf, flood floodwater: water
gully ravine gorge, cliff crag face, summit top peak, hill slope hillside, field meadow pasture, wood woods forest
fire blaze flames, smoke plume, explosion blast, crash collision accident wreck, storm squall cell front weather
avalanche slide landslide rockfall fall collapse, rubble debris wreckage pile heap, rock boulder stone
beam girder joist timber, pillar column post, slab concrete, tree trunk log oak pine, plank board, mast pylon tower pole
leak spill puddle, gas fumes vapour vapor, fuel diesel petrol gasoline, chemical acid powder liquid: stuff substance
drum barrel, tank vat vessel, cylinder bottle canister flask, box crate case, bin dumpster skip, bucket pail: container
bag rucksack backpack pack kit, bag suitcase case briefcase, parcel package box: item object
hose line, rope line cord, cable wire line tether, pipe main line, valve shutoff stopcock, hydrant plug
stretcher litter gurney cot, wheelchair chair, ladder aerial, saw chainsaw cutter, spreader jaws, crowbar bar: tool kit
camera imager cam, antenna dish aerial, radio handset, phone mobile cellphone, sensor detector meter: device unit
battery pack cell, generator genny, fan blower ventilator, engine motor, pump, heater boiler, thruster jet: unit
lamp light torch flashlight, alarm siren, arm manipulator, claw gripper, wheel tyre tire, parachute chute canopy wing
picture photo image photograph shot, video footage feed, map chart plan sketch, list manifest paperwork, signal link
helmet hat, coat jacket, pills tablets medication medicine, wound cut injury laceration, knife blade weapon
dog spaniel collie labrador shepherd puppy hound, cat kitten, horse mare pony, deer, bear, seal: animal pet
cows cattle herd, sheep flock: animals
man male guy gentleman chap fellow bloke, woman female lady, father dad, mother mom mum mam, grandmother gran grandma
boy lad son, girl lass daughter, baby infant toddler, teenager teen youth: child kid youngster
walker hiker, children kids pupils, couple pair, crowd group party people, crew team
doctor physician doc, medic paramedic, guard watchman, caretaker janitor, skipper captain master, boss foreman manager
victim casualty patient survivor, resident occupant homeowner tenant owner, suspect intruder, driver trucker
"""


def _pairs() -> dict[tuple[str, str], str]:
    pairs = {}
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
