"""A table acted out as observations, with no pixels, in front of a referee."""

from dataclasses import replace
from itertools import count

from redhanded.referee.events import Start
from redhanded.referee.referee import Referee
from vision.observations import Arrival, DiamondState, Hand, HiddenPlace, Lift, Observation, Picture, SeenCard, Span

NAMES = ("Ana", "Bogdan", "Cristi", "Dana", "Ștefan", "Zoe")
THEFT = ("diamond-red-1", "thief-red-2", "fingerprints-red-3")
NEAR_MISS = ("diamond-red-1", "thief-red-2", "fingerprints-green-3")
ARREST = ("police-blue", "thief-blue-2", "diamond-green-1")
FRAME_S = 0.1


class Table:
    """A card is a name, or a tuple of plausible readings. Methods that only act return the table, to be chained."""

    def __init__(self, players=3, **rules):
        self.referee = Referee([Start(players=NAMES[:players], **rules)])
        self.t = 0.0
        self.cards = {}
        self.diamond = DiamondState.PRESENT
        self.picture = Picture.GOOD
        self.hands = ()
        self.advice = ()
        self.hidden_places = {}
        self.cropped_seats = self.unread_seats = ()
        self.gaps = []
        self._good_t = 0.0
        self.observations = []
        self.heard = []
        self._ids = count(1)

    @property
    def ledger(self):
        return self.referee.ledger

    @property
    def piles(self):
        return list(self.ledger.piles.values())

    @property
    def heaps(self):
        return list(self.ledger.heaps.values())

    def events(self, kind):
        return [event for event in self.heard if isinstance(event, kind)]

    def last(self, kind):
        return self.events(kind)[-1]

    def frame(self, lift=None):
        self.t = round(self.t + FRAME_S, 3)
        good = self.picture is Picture.GOOD
        if not good or self.t - self._good_t > 1.5 * FRAME_S:
            self.gaps = [gap for gap in self.gaps if gap.start_t != self._good_t] + [Span(self._good_t, self.t)]
        if good:
            self._good_t = self.t
            self.cards = {
                key: card if card.hidden else replace(card, last_seen_t=self.t) for key, card in self.cards.items()
            }
        seen = Observation(
            self.t,
            tuple(self.cards.values()),
            self.diamond,
            lift,
            self.hands,
            self.picture,
            advice=self.advice,
            gaps=tuple(self.gaps),
            hidden_places=tuple(HiddenPlace(*place) for place in self.hidden_places.items()),
            frame_s=FRAME_S,
            cropped_seats=self.cropped_seats,
            unread_seats=self.unread_seats,
        )
        self.observations.append(seen)
        self.heard += self.referee.observe(seen)
        return self

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME_S)):
            self.frame()
        return self

    def skip(self, seconds):
        """No frames come for this long."""
        self.t = round(self.t + seconds, 3)
        return self

    def cover(self, *seats):
        """From now on, room for a card is hidden at these seats, and at no others."""
        self.hidden_places = {seat: self.hidden_places.get(seat, self.t) for seat in seats}
        return self

    def crop(self, *seats):
        """From now on, these seats may lay their cards beyond the picture, and no others."""
        self.cropped_seats = seats
        return self

    def tell(self, told):
        self.heard += self.referee.tell(told)
        return self

    def resume(self, started=""):
        """The referee is started again, on a new clock. The cards that lie there are read afresh."""
        self.referee = Referee(self.referee.events)
        self.heard += self.referee.resume(started)
        lying, self.cards, self.gaps, self.hidden_places = self.cards.values(), {}, [], {}
        self.t = self._good_t = 0.0
        for card in lying:
            self.lay(card.seat, card.plausible)
        return self

    def finish(self):
        self.heard += self.referee.finish()
        return self

    def lay(self, seat, card, since_t=None, earliest_t=None):
        """Put a card down, to be seen in the next frame, and return its id."""
        readings = (card,) if isinstance(card, str) else card
        seen = SeenCard(next(self._ids), readings, seat, self.t + FRAME_S if since_t is None else since_t)
        self.cards[seen.id] = replace(seen, earliest_t=earliest_t)
        return seen.id

    def turn(self, *cards):
        """One card a seat, or None for a player who turns nothing."""
        for seat, card in enumerate(cards):
            if card is not None:
                self.lay(seat, card)
        return self.wait(0.5)

    def id_of(self, name):
        return next(card.id for card in self.cards.values() if card.card == name)

    def hide(self, *names):
        for card_id in map(self.id_of, names):
            self.cards[card_id] = replace(self.cards[card_id], hidden=True)
        self.hands = (Hand(0, (0, 0)),)
        return self

    def lift(self, seat, arrivals=(), touched_t=None):
        """The camera sees the diamond gone; by default it was touched at the last frame."""
        self.diamond = DiamondState.AWAY
        touched_t = self.t if touched_t is None else touched_t
        return self.frame(Lift(touched_t, seat, tuple(Arrival(who, touched_t + s, 0.02) for who, s in arrivals)))

    def take(self, *names):
        for name in names:
            del self.cards[self.id_of(name)]
        return self.frame()

    def clear(self):
        self.cards, self.hands = {}, ()
        return self.frame()

    def put_back(self):
        self.diamond = DiamondState.PRESENT
        return self.frame()

    def sweep(self):
        return self.wait(1.2).clear().put_back()

    def round(self, cards, grabber):
        return self.turn(*cards).lift(grabber).sweep()
