#include "protocol.h"

#include "inputs.h"
#include "player.h"

namespace protocol {
namespace {

const char IDENTITY[] = "RED-HANDED 1";
const uint32_t BAUD = 115200;
const uint8_t MAX_LINE = 63;
// Serial.print waits when its buffer is full, so nothing is begun without room for the longest reply.
const uint8_t LONGEST_REPLY = 32;
// A dozen missed heartbeats: the host has gone.
const uint16_t HOST_GONE_MS = 3000;
const uint8_t REMEMBERED_TAGS = 8;

char line[MAX_LINE + 1];
uint8_t line_length;
const char *line_fault;  // Once set, the rest of the line is dropped.

uint16_t played_tags[REMEMBERED_TAGS];
uint8_t played_count;

// A person at a serial monitor sends no heartbeat, so none is expected before the first PING.
enum : uint8_t { UNWATCHED, BEATING, GONE } host;
uint32_t heard_ms;

const char *next_word() { return strtok(nullptr, " "); }

bool is(const char *word, const char *expected) { return word && strcmp(word, expected) == 0; }

bool parse_number(const char *word, uint32_t limit, uint32_t &number) {
  uint32_t value = 0;
  for (; *word; word++) {
    const uint8_t digit = *word - '0';
    if (digit > 9 || __builtin_umull_overflow(value, 10, &value) || __builtin_uaddl_overflow(value, digit, &value)) {
      return false;
    }
  }
  if (value > limit) return false;
  number = value;
  return true;
}

template <typename Detail>
void send(const char *word, Detail detail) {
  Serial.print(word);
  Serial.print(' ');
  Serial.println(detail);
}

template <typename Detail>
void send(const char *word, uint16_t number, Detail detail) {
  Serial.print(word);
  Serial.print(' ');
  Serial.print(number);
  Serial.print(' ');
  Serial.println(detail);
}

void hello(uint16_t tag) {
  memset(played_tags, 0, sizeof played_tags);  // A new host counts its tags afresh.
  host = UNWATCHED;
  send("OK", tag, IDENTITY);
}

void ping(uint16_t tag) {
  host = BEATING;
  send("OK", tag, micros());
}

bool was_played(uint16_t tag) {
  for (uint16_t played : played_tags) {
    if (tag != 0 && played == tag) return true;
  }
  return false;
}

void play(uint16_t tag) {
  const char *name = next_word();
  const char *deadline = next_word();
  const Note *notes = nullptr;
  for (const Tune &tune : TUNES) {
    if (is(name, tune.name)) notes = tune.notes;
  }
  uint32_t deadline_us = 0;
  if (!notes || next_word() || (deadline && !parse_number(deadline, 0xFFFFFFFF, deadline_us))) {
    return send("ERR", tag, "BAD-ARGUMENT");
  }
  if (was_played(tag)) return send("OK", tag, "REPEAT");
  if (deadline && int32_t(micros() - deadline_us) > 0) return send("ERR", tag, "LATE");
  player::play(notes);
  played_tags[played_count++ % REMEMBERED_TAGS] = tag;
  send("OK", tag);
}

bool choose(const char *word, const char *no, const char *yes, bool &setting) {
  if (!is(word, no) && !is(word, yes)) return false;
  setting = is(word, yes);
  return true;
}

void set(uint16_t tag) {
  player::Settings settings = player::settings();
  while (const char *word = next_word()) {
    const bool known = choose(word, "PASSIVE", "ACTIVE", settings.active_buzzer) ||
                       choose(word, "BUZZER-HIGH", "BUZZER-LOW", settings.buzzer_on_low) ||
                       choose(word, "LEDS-HIGH", "LEDS-LOW", settings.leds_on_low) ||
                       choose(word, "SOUND", "MUTE", settings.mute);
    if (!known) return send("ERR", tag, "BAD-ARGUMENT");
  }
  player::configure(settings);
  send("OK", tag);
}

void obey() {
  const char *command = strtok(line, " ");
  // Linux's ModemManager tries AT commands on every new port, and gives up soonest on silence.
  if (!command || strncmp(command, "AT", 2) == 0) return;
  uint32_t tag = 0;
  if (parse_number(command, 0xFFFF, tag)) command = next_word();

  if (is(command, "PLAY")) {
    play(tag);
  } else if (is(command, "PING")) {
    ping(tag);
  } else if (is(command, "SET")) {
    set(tag);
  } else if (is(command, "HELLO")) {
    hello(tag);
  } else {
    return send("ERR", tag, "UNKNOWN-COMMAND");
  }
  heard_ms = millis();
  if (host == GONE) host = BEATING;
}

void receive(uint8_t c) {
  if (c == '\n' || c == '\r') {
    line[line_length] = '\0';
    if (line_fault) {
      send("ERR", 0, line_fault);
    } else {
      obey();
    }
    line_length = 0;
    line_fault = nullptr;
  } else if (c < ' ' || c > '~') {
    line_fault = "NOT-TEXT";
  } else if (line_length == MAX_LINE) {
    line_fault = "TOO-LONG";
  } else {
    line[line_length++] = toupper(c);
  }
}

void report(const inputs::Event &event) {
  if (event.kind == inputs::PRESS) {
    send("PRESS", event.button, event.at_us);
  } else {
    send(event.kind == inputs::LIFT ? "LIFT" : "RETURN", event.at_us);
  }
}

bool can_send() { return Serial.availableForWrite() >= LONGEST_REPLY; }

}  // namespace

void begin() {
  Serial.begin(BAUD);
  Serial.println();  // Ends whatever noise the reset left on the host's line.
  send("BOOT", IDENTITY);
}

void update() {
  if (host == BEATING && millis() - heard_ms > HOST_GONE_MS) {
    host = GONE;
    player::stop();
  }
  inputs::Event event;
  if (can_send() && inputs::take(event) && host != GONE) report(event);
  for (uint8_t budget = MAX_LINE; budget && Serial.available() && can_send(); budget--) receive(Serial.read());
}

}  // namespace protocol
