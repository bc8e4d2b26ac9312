# Each mood: other words for it, the titles that a playlist for it is likely to have, and the beds
# that Homie plays when the home has none of them. Only a title that matches whole is ever played.
gentle:
  words: [soft, morning, wake up, sunrise]
  titles: [Wake Up Gently, Gentle Morning, Gentle Wake Up, Morning Acoustic, Soft Morning, Peaceful Piano]
  beds: [gentle, birds]
upbeat:
  words: [happy, energetic, cheerful, lively, energising, energizing]
  titles: [Morning Motivation, Upbeat Morning, Wake Up Happy, Morning Energy, Feel Good, Mood Booster]
  beds: [upbeat]
hype:
  words: [pump up, stadium, party, workout]
  titles: [Game Day, Game Day Hype, Stadium Anthems, Sports Anthems]
  beds: [hype]
lo-fi:
  words: [lofi, focus, study]
  titles: [Lofi Beats, Lo-Fi Beats, Lofi Hip Hop, Chillhop, Deep Focus]
  beds: [lo_fi]
relaxed:
  words: [relaxing, chill, mellow, cosy, cozy, acoustic]
  titles: [Lazy Sunday, Sunday Morning, Cozy Sunday, Coffee House, Acoustic Chill, Easy Listening]
  beds: [relaxed]
immersive:
  words: [cinematic, ambient, atmospheric]
  titles: [Cinematic Ambient, Film Scores, Movie Soundtracks, Soundtracks]
  beds: [pad, rumble]
battle:
  words: [combat, fight, epic]
  titles: [Battle Music, Epic Battle, Combat Music, Boss Fight]
  beds: [battle]
calm:
  words: [calming, peaceful, sleep, soothing, meditation]
  titles: [Wind Down, Calm Vibes, Deep Sleep, Ambient Relaxation, Peaceful Piano]
  beds: [pad, chimes]
Renaissance:
  words: [medieval, lute, tudor]
  titles: [Renaissance Music, Renaissance Lute, Lute Music, Early Music]
  beds: [renaissance]
Victorian:
  words: [waltz, parlour, parlor]
  titles: [Victorian Parlour Music, Victorian Era, Romantic Era, Waltzes]
  beds: [victorian]
1950s:
  words: [50s, fifties, rock and roll, doo wop]
  titles: [All Out 50s, 50s Hits, 1950s Hits, 50s Rock and Roll]
  beds: [1950s]
1980s:
  words: [80s, eighties, synthwave, synth pop]
  titles: [All Out 80s, 80s Hits, 1980s Hits, 80s Pop]
  beds: [1980s]
