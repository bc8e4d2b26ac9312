vacuum:
  domains: vacuum
  about: A robot vacuum that cleans dirt, dust, crumbs and pet hair off floors and carpets.
  whole_home: true
  words: vacuum, hoover, roomba, roborock, cleaner, sweep, mop, robot, robovac, clean
  symptoms: dirty, dirt, dust, dusty, filthy, grubby, crumbs, mess, messy, spill, spilled, spilt, carpet, rug, fur, pet hair, dog hair, cat hair, shedding, muddy, mud, sand, footprints, paw prints, litter, lint, debris, glitter, tidy, spotless, pigsty, knocked over, sticky floor, dirty floor, gritty, grit, crunchy, underfoot, tracked in, dust bunnies, hairballs, moulting, molting, sawdust, confetti, all over the floor, on the floor
  hints: floor, hair, dock, guests, housework, chores, cereal, everywhere, dropped, flour, rice, popcorn, chips, disgusting, gross, company, shoes, broom
  examples:
    - The floor is dirty
    - I spilled something all over the rug
    - There is pet hair everywhere
    - The place is a mess and visitors are coming
    - The kids dropped food on the floor
    - Someone walked mud through the house
    - The floors need doing
coffee:
  domains: switch, button, input_boolean, select
  names: coffee, espresso, nespresso, keurig
  about: A coffee maker that brews a cup of coffee, for caffeine in the morning.
  words: brew, latte, cappuccino, americano, mocha, java, joe, decaf
  symptoms: caffeine, pick me up, groggy, half asleep, stay awake, cup, mug, zombie, barely awake, perk me up, cup of joe, flat white, dark roast, fresh pot
  hints: tired, sleepy, exhausted, morning, breakfast, wake, drink, yawning, boost
  examples:
    - I need a hot drink to wake me up
    - I can hardly keep my eyes open
kettle:
  domains: switch, water_heater, button
  names: kettle
  about: A kettle that boils water for tea.
  symptoms: tea, cuppa, boil water, cocoa, noodles
  hints: cup, drink, brew
  examples:
    - I could do with a cup of tea
cooker:
  domains: switch, sensor, binary_sensor, climate
  names: oven, stove, hob, cooker, air fryer, toaster, microwave, grill, crockpot
  about: For cooking and baking food.
  symptoms: preheat, bake, cook
  hints: dinner, hungry, roast, food, pizza
  examples:
    - Did I leave the oven on?
fridge:
  domains: switch, sensor, binary_sensor, climate, number
  names: fridge, refrigerator, freezer
  about: Keeps food cold or frozen.
  symptoms: thawing, defrosting, spoil, ice cream, frozen food
  hints: food, milk, meat, melting
  examples:
    - Is the food still frozen?
wine_cooler:
  domains: climate, switch, sensor
  names: wine
  about: Keeps bottles of wine and champagne chilled.
  symptoms: champagne, prosecco, bottles, beer
  hints: drinks, chill
  examples:
    - The white wine is too warm to serve
disposal:
  domains: switch
  names: disposal, garburator
  about: Grinds up food scraps that clog the kitchen sink.
  symptoms: scraps, clogged, grind, peels
  hints: sink, drain, leftovers, blocked
  examples:
    - The kitchen sink is full of food scraps
laundry:
  domains: switch, sensor, binary_sensor, select, button
  names: washer, washing machine, dryer, tumble dryer
  about: The washing machine or dryer, and whether the load of clothes is done.
  words: laundry, washing
  symptoms: clothes, load, spin cycle
  hints: towels, sheets, finished, done, fold
  examples:
    - Is my washing finished?
dishwasher:
  domains: switch, sensor, binary_sensor, select, button
  names: dishwasher
  about: The dishwasher, and whether the dishes are clean.
  symptoms: dishes, plates, cutlery, washing up
  examples:
    - Are the dishes done?
iron:
  domains: switch
  names: iron, steamer
  about: An iron that presses wrinkles out of clothes.
  symptoms: wrinkled, creased, crumpled
  hints: shirt, trousers, dress, clothes
  examples:
    - My clothes are wrinkled
shoe_care:
  domains: switch
  names: boot, shoe
  about: Dries and freshens wet or smelly boots and shoes.
  symptoms: sneakers, trainers, footwear, wellingtons
  hints: wet, soaked, gloves
  examples:
    - My shoes are wet and smelly
scent:
  domains: switch, fan, humidifier
  names: diffuser, wax warmer, candle warmer, air freshener, aroma
  about: Makes the room smell nice.
  symptoms: scent, fragrance, smell nice, smell good, lavender, perfume
  hints: smell, candle
  examples:
    - I want the house to smell nice
phone:
  domains: phone
  whole_home: true
  about: Makes a phone vibrate, as a silent signal.
  words: phone, mobile, haptic, haptics
  symptoms: buzz, vibrate, vibration, nudge
  examples:
    - Give me a signal that nobody else hears
aquarium:
  domains: switch, sensor, light, climate
  names: aquarium, fish tank, terrarium
  about: For the fish in the aquarium.
  symptoms: fish, goldfish, tank, coral
  examples:
    - Are my fish all right?
feeder:
  domains: switch, button, number
  names: feeder
  about: Gives a hungry cat or dog its food.
  symptoms: feed, kibble
  hints: hungry, cat, dog, pet, bowl
  examples:
    - The cat is begging for food
desk:
  domains: cover, number
  names: desk
  about: A desk that rises for standing and lowers for sitting.
  symptoms: stand, standing, sitting, sit down, posture, stretch my legs
  hints: ache, height
  examples:
    - I have been sitting for too long
printer:
  domains: switch, sensor
  names: printer, ink, toner
  about: A printer, and how far its print has got.
  words: print
shopping_list:
  domains: todo
  names: shopping, grocery, groceries, supermarket
  like: task_list
  about: The shopping list, of food and things that have run out and need buying.
  whole_home: true
  words: list
  symptoms: buy, out of, run out, ran out, running out, running low, low on, need more, used the last, restock, store, shop, purchase, pick up, used up, none left, no more, last of the, almost gone, all gone, nearly out
  hints: milk, eggs, bread, butter, cheese, toilet paper, fruit, ingredients, need, add, coffee beans, sugar, flour, rice, pasta, oil, apples, bananas, soap, shampoo, toothpaste, detergent, paper towels, nappies, diapers, pantry, cupboard
  examples:
    - We have run out of bread
    - Remember to buy eggs
    - We need more washing powder
    - That was the last of the cereal
    - The fridge is empty
task_list:
  domains: todo
  about: A to-do list of tasks, chores and things to remember.
  whole_home: true
  words: list, todo, task, checklist
  symptoms: remind, reminder, remember, forget, chores, errands, jot down, note, tick off, cross off, check off, left to do, have to do, need to do, i must, mustnt forget, sometime, at some point, get round to, get around to, on my plate, write down
  hints: add, finished, jobs, renew, book, pay, fix, appointment, later
  examples:
    - Remind me to call the dentist
    - What jobs do I still have to do?
    - I have to renew my passport this month
    - I must not forget to pay the bill
calendar:
  domains: calendar
  about: A calendar of appointments, meetings and events.
  whole_home: true
  words: calendar, agenda, diary, appointment, event
  symptoms: meeting, plans, busy, am i free, my day, my schedule, birthday, booked, coming up, whats on, got on, have on, anything on
  hints: schedule, today, tomorrow, week, weekend, when
  examples:
    - What have I got on tomorrow?
    - Am I free on Friday afternoon?
timer:
  domains: timer
  about: A countdown timer.
  words: timer, countdown
