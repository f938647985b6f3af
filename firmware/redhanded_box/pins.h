// Where everything is wired.
#pragma once

#include <Arduino.h>

// Buttons 1 to 6 are on D2 to D7 and the diamond switch is on D8, each between its pin and GND.
const uint8_t FIRST_BUTTON_PIN = 2;
const uint8_t BUTTON_COUNT = 6;
const uint8_t DIAMOND_PIN = FIRST_BUTTON_PIN + BUTTON_COUNT;

const uint8_t BUZZER_PIN = 9;
const uint8_t GREEN_PIN = 10;
const uint8_t RED_PIN = 11;
