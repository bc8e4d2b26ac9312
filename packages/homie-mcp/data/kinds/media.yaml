speaker:
  domains: media_player
  everyday: true
  about: A speaker that plays music, radio and podcasts, louder or quieter.
  words: speaker, music, audio, sound, volume, stereo, hifi, song, track, playlist, album, radio, podcast, audiobook, tunes, play, playback, mute, unmute, spotify, sonos, media, player, announce, announcement, broadcast, intercom
  symptoms: loud, louder, too loud, quiet, quieter, too quiet, silent, silence, noisy, noise, racket, deafening, blaring, blasting, hear, cant hear, listen, listening, hush, shush, shut up, skip, crank, turn it up, turn it down, keep it down, speak up, dance, sing, karaoke, jazz, rock, classical, pop, hip hop, rap, blues, reggae, metal, techno, disco, opera, lofi, beats, band, singer, artist, bass, ears, din, earplugs, eardrums, hear myself, inaudible, muffled, faint, earworm, anthem, chorus, lyrics, melody, symphony, soundtrack, jam, groove, boogie, funk, soul, punk, folk, gospel, indie, acoustic, instrumental, piano, guitar, hits, oldies, background noise, peace and quiet, tell everyone, let everyone know
  hints: pause, resume, next, previous, shuffle, repeat, party, bored, phone, call, ringing, news, concentrate, workout, relax, softer, speak, talk, voice, again, upbeat, country, neighbour, neighbor, wake, asleep, talking, conversation, vibe, lonely, cheer, entertain, liven, story, stop
  examples:
    - Put on something to listen to
    - That is far too loud
    - I can barely hear it
    - I don't like this song
    - Be quiet for a moment, I have a phone call
    - I feel like dancing
    - Play something by my favourite artist
    - The silence is getting to me
    - Keep the noise down, people are sleeping
    - I want to hear that one again
    - I need something energetic for my workout
    - Who sings this?
    - I am trying to concentrate and it is distracting me
television:
  domains: media_player, remote
  classes: tv, projector
  names: tv, television, telly, projector, roku, chromecast, shield
  like: speaker
  about: A television for watching films, shows, sport and the news.
  words: screen, channel, hdmi, netflix, youtube, video
  symptoms: watch, movie, film, cinema, episode, series, sitcom, documentary, cartoon, binge, subtitles, dialogue, actors, commercials, adverts, programme, football, the game, the match, streaming, console, xbox, playstation, drama, thriller, comedy, anime, trailer, season finale, kick off, kickoff, playoffs, super bowl, world cup, movie night
  hints: show, news, sport, bored, popcorn, pause, rewind, scene, gaming
  examples:
    - I want to watch a film
    - My favourite show is starting
    - The big game is on
    - Hold it there while I get a snack
soundbar:
  domains: media_player
  classes: receiver
  names: soundbar, sound bar, receiver, amplifier, surround, avr
  like: speaker
  about: Plays the sound of the television, films and music.
  symptoms: dialogue, actors, explosions
  hints: movie, film, volume, hear, cant hear, loud, too loud
display:
  domains: media_player
  names: display, screen, tablet, kiosk, nest hub, echo show
  like: speaker
  about: A screen that shows the weather, the calendar, photos and messages.
  hints: show, photos, recipe, dashboard, watch, video
sound_machine:
  domains: media_player, switch
  names: sound machine, white noise, noise machine, hatch
  like: speaker
  about: Plays white noise and lullabies, to soothe a baby or help someone sleep.
  symptoms: lullaby, soothe, settle, fall asleep, cant sleep, wont sleep, drown out
  hints: baby, sleep, nap, fussy, crying, shush, snoring
  examples:
    - The baby will not go to sleep
noise_sensor:
  domains: sensor, binary_sensor
  classes: sound, sound_pressure
  names: baby monitor
  about: Hears noise, such as a baby that is awake and crying.
  words: noise level, sound level, decibels, how loud, how noisy
  symptoms: crying, awake, barking
  hints: baby, noise, asleep, quiet, loud
  examples:
    - Has the baby woken up?
