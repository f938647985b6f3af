// Plays a tune on the buzzer and the LEDs, a step at a time.
#pragma once

#include "tunes.h"

namespace player {

struct Settings {
  bool active_buzzer;  // It makes its own tone, and only needs switching on.
  bool buzzer_on_low;
  bool leds_on_low;
  bool mute;
};

// Until the first of these calls the outputs float, which is "off" for either polarity.
void configure(const Settings &settings);
void play(const Note *notes);  // Cuts off whatever was playing.

const Settings &settings();
void stop();
void update();

}  // namespace player
