// What each signal sounds and looks like. An active buzzer has one pitch, and a muted box has only
// its lights, so no two signals share a rhythm. The tests hold this table to redhanded/box/signals.py.
#pragma once

#include <Arduino.h>

enum Lights : uint8_t { DARK = 0, GREEN = 1, RED = 2, BOTH = GREEN | RED };

struct Note {
  uint16_t hz;  // 0 is light without sound.
  uint16_t ms;  // 0 ends the tune.
  uint16_t rest_ms;
  Lights lights;
};

// A verdict's colour stays on, for whoever looks up after the sound.
const uint16_t GLOW_MS = 3000;

const Note THEFT[] PROGMEM = {
    {1047, 90, 40, GREEN}, {1319, 90, 40, GREEN}, {1568, 90, 40, GREEN}, {2093, 360, 40, GREEN},
    {0, GLOW_MS, 0, GREEN}, {}};
const Note ARREST[] PROGMEM = {
    {1760, 170, 30, RED}, {1319, 170, 30, GREEN}, {1760, 170, 30, RED}, {1319, 170, 30, GREEN},
    {1760, 170, 30, RED}, {1319, 170, 30, GREEN}, {0, GLOW_MS, 0, GREEN}, {}};
const Note FALSE_ALARM[] PROGMEM = {{392, 400, 100, RED}, {262, 700, 40, RED}, {0, GLOW_MS, 0, RED}, {}};
const Note UNSURE[] PROGMEM = {
    {880, 70, 280, BOTH}, {880, 70, 280, BOTH}, {1175, 70, 280, BOTH}, {0, GLOW_MS, 0, BOTH}, {}};
const Note WIN[] PROGMEM = {
    {784, 260, 40, BOTH}, {1047, 80, 30, GREEN}, {1319, 80, 30, RED}, {1568, 260, 40, BOTH},
    {1319, 80, 30, GREEN}, {1568, 80, 30, RED}, {2093, 600, 0, BOTH}, {}};
const Note READY[] PROGMEM = {{1568, 60, 0, GREEN}, {}};
const Note NOTICE[] PROGMEM = {{698, 450, 80, BOTH}, {587, 90, 80, BOTH}, {523, 90, 0, BOTH}, {}};

struct Tune {
  const char *name;
  const Note *notes;
};

const Tune TUNES[] = {{"THEFT", THEFT},   {"ARREST", ARREST}, {"FALSE-ALARM", FALSE_ALARM},
                      {"UNSURE", UNSURE}, {"WIN", WIN},       {"READY", READY},
                      {"NOTICE", NOTICE}};
