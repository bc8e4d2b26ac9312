format: 1
name: workout-coach
version: 1.0.0
description: An 18-minute interval workout, paced by light, music, a voice, a timer, a fan and a buzz.
categories: [light, audio, display, climate, haptics]
