// The buttons and the diamond switch: debounced, stamped at their first edge, handed over in order.
#pragma once

#include <Arduino.h>

namespace inputs {

enum Kind : uint8_t { PRESS, LIFT, RETURN };

struct Event {
  Kind kind;
  uint8_t button;  // From 1, for a press.
  uint32_t at_us;
};

void begin();
void update();

// Gives the oldest event, once no other input can still turn out to have come before it.
bool take(Event &event);

}  // namespace inputs
