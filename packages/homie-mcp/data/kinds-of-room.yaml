# Kinds of room, for requests that imply a place: "the baby is cold" leans towards the nursery.
# `names` are what such a room is called, in the home or in a request. `hints` are what happens there.
kitchen:
  names: kitchen, kitchenette, galley
  hints: cook, chop, bake, fry, stove, hob, oven, counter, worktop, dishes, recipe, breakfast, lunch, snack, fridge, pan, vegetables, onions
dining_room:
  names: dining, diner
  hints: dinner, supper, meal, eat, table, dessert
living_room:
  names: living, lounge, sitting room, family room, front room, den, snug, great room
  hints: sofa, couch, tv, television, telly, movie, film, watch, netflix, armchair, fireplace
bedroom:
  names: bedroom, master
  hints: bed, bedtime, sleep, asleep, nap, wake, pillow, duvet, pyjamas, pajamas, lie in, good night, goodnight
guest_room:
  names: guest, spare room
  hints: visitor, in laws, staying over
nursery:
  names: nursery, baby, kids, child, children, playroom
  hints: infant, newborn, toddler, little one, crib, cot, nappy, diaper, lullaby
bathroom:
  names: bathroom, toilet, restroom, washroom, loo, wc, ensuite, powder room
  hints: shower, bath, bathtub, mirror, shave, makeup, teeth, towel
office:
  names: office, study, workspace
  hints: desk, working, meeting, video call, zoom, computer, laptop, monitor, keyboard, paperwork, emails, homework
laundry_room:
  names: laundry, utility
  hints: washing, ironing, washer, dryer
garage:
  names: garage, workshop, carport
  hints: car, tools, workbench, bike
entrance:
  names: entry, entrance, entryway, foyer, porch, lobby, vestibule
  hints: doorstep, front door, doorbell, delivery, keyhole
hallway:
  names: hall, hallway, corridor, landing, passage, stairs, staircase
  hints: steps
patio:
  names: patio, deck, terrace, veranda, balcony
  hints: outside, outdoor, barbecue, bbq, grill
garden:
  names: garden, yard, backyard, outside, outdoor, exterior
  hints: lawn, grass, path, driveway, bins, trash, flowers
basement:
  names: basement, cellar
attic:
  names: attic, loft
