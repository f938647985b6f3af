#include "player.h"

#include "pins.h"

namespace player {
namespace {

Settings current;
const Note *next_note;  // In flash; null while nothing plays.
uint32_t step_began_ms;
uint16_t step_ms;
uint16_t rest_ms;  // Still to come after this step.
bool toning;

void drive(uint8_t pin, bool on, bool on_low) {
  digitalWrite(pin, on != on_low);  // The level first, so that a floating pin never blips on.
  pinMode(pin, OUTPUT);
}

void show(uint16_t hz, Lights lights) {
  drive(GREEN_PIN, lights & GREEN, current.leds_on_low);
  drive(RED_PIN, lights & RED, current.leds_on_low);
  const bool sounds = hz != 0 && !current.mute;
  if (toning) noTone(BUZZER_PIN);
  toning = sounds && !current.active_buzzer;
  drive(BUZZER_PIN, sounds, current.buzzer_on_low);
  if (toning) tone(BUZZER_PIN, hz);
}

void begin_note() {
  Note note;
  memcpy_P(&note, next_note++, sizeof note);
  if (note.ms == 0) return stop();
  show(note.hz, note.lights);
  step_ms = note.ms;
  rest_ms = note.rest_ms;
}

void begin_rest() {
  show(0, DARK);
  step_ms = rest_ms;
  rest_ms = 0;
}

}  // namespace

const Settings &settings() { return current; }

void configure(const Settings &settings) {
  current = settings;
  next_note = nullptr;
  show(0, DARK);
}

void play(const Note *notes) {
  next_note = notes;
  step_began_ms = millis();
  begin_note();
}

void stop() {
  if (next_note) show(0, DARK);
  next_note = nullptr;
}

void update() {
  if (!next_note || millis() - step_began_ms < step_ms) return;
  step_began_ms += step_ms;
  if (rest_ms) {
    begin_rest();
  } else {
    begin_note();
  }
}

}  // namespace player
