#include "inputs.h"

#include <util/atomic.h>

#include "pins.h"

namespace inputs {
namespace {

// A contact is "active" while its button is down, or while the diamond is off its switch.
const uint8_t DIAMOND = BUTTON_COUNT;
const uint8_t CONTACT_COUNT = BUTTON_COUNT + 1;

// How long a level must hold to be believed. The stamp is the first edge's, so waiting costs no accuracy.
const uint32_t PRESS_US = 5000;     // Longer than a spike picked up by a long wire.
const uint32_t RELEASE_US = 50000;  // Longer than any bounce.
const uint32_t LIFT_US = 30000;     // A knock on the table makes the diamond hop for less.
const uint32_t RETURN_US = 250000;  // A diamond wobbles as it is put down.
// Edges further apart than this are not one bounce.
const uint32_t BOUNCE_GAP_US = 15000;
// A broken contact that chatters for ever holds up the others no longer than this.
const uint32_t ORDER_WAIT_US = 80000;

struct Edges {
  bool active;    // The level right now.
  bool stirring;  // It has moved, and what that means is not yet decided.
  uint32_t first_us;
  uint32_t last_us;
};

struct Contact {
  bool active;  // The level that is believed.
  bool has_event;
  Event event;
};

Edges edges[CONTACT_COUNT];  // Written by the interrupt: touch only in an atomic block.
Contact contacts[CONTACT_COUNT];

// One bit a contact. The ports are read whole, so that edges at one moment get one stamp.
uint8_t read_active() {
  static_assert(FIRST_BUTTON_PIN == 2 && DIAMOND_PIN == 8, "the buttons are PD2 to PD7, the diamond PB0");
  return uint8_t(~PIND) >> FIRST_BUTTON_PIN | (PINB & 1) << DIAMOND;
}

void note_edges() {
  const uint8_t levels = read_active();
  const uint32_t now_us = micros();
  for (uint8_t i = 0; i < CONTACT_COUNT; i++) {
    Edges &e = edges[i];
    if (e.active == bool(levels & 1 << i)) continue;
    e.active = !e.active;
    if (!e.stirring) e.first_us = now_us;
    e.stirring = true;
    e.last_us = now_us;
  }
}

uint32_t steady_needed_us(uint8_t i, bool active) {
  if (active == contacts[i].active) return BOUNCE_GAP_US;
  if (i == DIAMOND) return active ? LIFT_US : RETURN_US;
  return active ? PRESS_US : RELEASE_US;
}

void decide(uint8_t i) {
  Edges &e = edges[i];
  if (!e.stirring) return;
  const uint32_t now_us = micros();
  if (now_us - e.last_us < steady_needed_us(i, e.active)) return;
  e.stirring = false;
  Contact &contact = contacts[i];
  if (contact.active == e.active) return;
  contact.active = e.active;
  if (i == DIAMOND) {
    contact.event = e.active ? Event{LIFT, 0, e.first_us} : Event{RETURN, 0, now_us};
  } else if (e.active) {
    contact.event = Event{PRESS, uint8_t(i + 1), e.first_us};
  } else {
    return;
  }
  contact.has_event = true;
}

// True across the clock's wrap-around too.
bool before(uint32_t a_us, uint32_t b_us) { return int32_t(a_us - b_us) < 0; }

bool undecided_before(uint32_t at_us) {
  bool found = false;
  for (uint8_t i = 0; i < CONTACT_COUNT; i++) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
      found |= edges[i].stirring && !contacts[i].active && before(edges[i].first_us, at_us);
    }
  }
  return found;
}

}  // namespace

void begin() {
  for (uint8_t pin = FIRST_BUTTON_PIN; pin <= DIAMOND_PIN; pin++) {
    pinMode(pin, INPUT_PULLUP);
    *digitalPinToPCMSK(pin) |= bit(digitalPinToPCMSKbit(pin));
  }
  delayMicroseconds(100);  // The pull-ups charge the wires.
  // The levels at power-on are no event, so a box without a diamond switch never reports a lift.
  const uint8_t levels = read_active();
  for (uint8_t i = 0; i < CONTACT_COUNT; i++) contacts[i].active = edges[i].active = levels & 1 << i;
  PCICR |= bit(PCIE0) | bit(PCIE2);
}

void update() {
  for (uint8_t i = 0; i < CONTACT_COUNT; i++) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { decide(i); }
  }
}

bool take(Event &event) {
  Contact *oldest = nullptr;
  for (Contact &contact : contacts) {
    if (contact.has_event && (!oldest || before(contact.event.at_us, oldest->event.at_us))) oldest = &contact;
  }
  if (!oldest) return false;
  if (undecided_before(oldest->event.at_us) && micros() - oldest->event.at_us < ORDER_WAIT_US) return false;
  oldest->has_event = false;
  event = oldest->event;
  return true;
}

}  // namespace inputs

ISR(PCINT0_vect) { inputs::note_edges(); }
ISR(PCINT2_vect, ISR_ALIASOF(PCINT0_vect));
