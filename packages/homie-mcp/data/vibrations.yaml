# Vibration patterns, in milliseconds: a pause, a buzz, a pause, a buzz, and so on.
tap: [0, 120]
double: [0, 150, 120, 150]
triple: [0, 150, 120, 150, 120, 150]
long: [0, 900]
heartbeat: [0, 90, 110, 160, 600, 90, 110, 160]
rising: [0, 80, 400, 160, 300, 320, 200, 640]
alarm: [0, 800, 300, 800, 300, 800, 300, 800]
