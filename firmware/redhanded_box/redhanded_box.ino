// The Red-Handed buzzer box, for an Arduino Uno or Nano.
//
// It plays the referee's signals and reports buttons and the diamond switch. See docs/box.md and
// docs/protocol.md. To try it, open a serial monitor at 115200 baud and type: play theft
//
// Nothing here waits or allocates: each pass of loop() does a bounded piece of work.

#include <avr/sleep.h>

#include "inputs.h"
#include "player.h"
#include "protocol.h"

void setup() {
  inputs::begin();
  protocol::begin();
  set_sleep_mode(SLEEP_MODE_IDLE);
}

void loop() {
  inputs::update();
  protocol::update();
  player::update();
  // Any interrupt ends the nap: a byte, an edge, or the timer that ticks every millisecond.
  if (!Serial.available()) sleep_mode();
}
