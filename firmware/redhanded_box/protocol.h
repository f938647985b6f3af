// The serial line protocol of docs/protocol.md: one reply to each command, and a line for each input.
#pragma once

namespace protocol {

void begin();
void update();

}  // namespace protocol
