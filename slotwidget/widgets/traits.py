"""A screen's settings as traits, which can be validated, held and observed like any others."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import traitlets
from traitlets.utils.bunch import Bunch

from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import warn
from slotwidget.screens.screen import Screen
from slotwidget.widgets.copies import lent, plain
from slotwidget.widgets.lenient_links import lenient

if TYPE_CHECKING:
    _Trait = traitlets.TraitType[Any, Any]
else:
    _Trait = traitlets.TraitType  # not generic in traitlets 5.7, which Colab has

_Apply = Callable[[dict[str, Any]], list[str]]  # takes settings, and gives notices about them
_EXACT_IN_JAVASCRIPT = 2**53


def jsonable(value: Any, _widget: object = None) -> Any:
    """A value that reaches JavaScript unchanged. What would not is sent as text."""
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [jsonable(item) for item in value]
    exact = isinstance(value, int | float) and abs(value) < _EXACT_IN_JAVASCRIPT
    return value if exact or value is None else str(value)


class Live(_Trait):
    """A trait that stores nothing: it reads from the screen and writes through `configure`."""

    def __init__(self, help: str, *, sync: bool = True, number: bool = False) -> None:
        super().__init__(None, allow_none=True, help=help)
        if sync:
            self.tag(sync=True, to_json=jsonable)
        if number:
            self.tag(from_json=lambda value, _: typed_whole(value))

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._setting(self.name)  # noqa: SLF001

    def set(self, obj: Any, value: Any) -> None:
        obj.configure(**{str(self.name): value})

    __set__ = set  # with no frame of traitlets' between, a warning names the user's line


class Published(_Trait):
    """A synced trait that only Python writes."""

    def __init__(self) -> None:
        super().__init__(read_only=True)
        self.tag(sync=True, echo_update=False)

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._screen.state[self.name]  # noqa: SLF001

    def set(self, obj: Any, value: Any) -> None:
        """Ignore a front end that writes back what it once saw."""


class HasSettings(traitlets.HasTraits):
    """Changes settings together or not at all.

    traitlets sets each value and undoes it if need be. A new game cannot be undone, so here the
    values are only proposed until every validator has passed them, and then applied in one step.
    """

    def _open(
        self, controller: Callable[[dict[str, Any]], Screen], traits: Mapping[str, Any]
    ) -> None:
        """Make the screen, from the constructor's arguments."""
        self._proposed: dict[str, Any] = {}
        self._held: dict[str, Any] = {}  # changes to ordinary traits, such as a subclass's
        self._cut_short: set[str] = set()  # whose observers were interrupted
        self._validating = False
        self._screen: Any = controller({})  # what validators see of the settings not given
        self._announced = self._settings()

        def start(settings: dict[str, Any]) -> list[str]:
            self._screen = controller(settings)
            self._announced |= {k: v for k, v in self._settings().items() if k not in settings}
            return list(self._screen.opening_notices)

        self._change(traits, start)

    def _settings(self) -> dict[str, Any]:
        screen = self._screen
        return {name: screen.read(name) for name in (*screen.OPTIONS, *screen.SWITCHES)}

    def _setting(self, name: str) -> Any:
        if name in self._proposed:
            return self._proposed[name]
        return lent(self._screen.read(name), name)

    def _change(self, traits: Mapping[str, Any], apply: _Apply) -> None:
        with self._together(apply) as notices:
            for name, value in traits.items():
                if self.has_trait(name) and name not in self._announced:
                    setattr(self, name, value)
                else:
                    self._proposed[name] = plain(value)
        for notice in notices:
            warn(notice)

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Check and apply the block's changes together at its end. If it fails, none is made."""
        with self._together(self._screen.configure) as notices:
            yield
        for notice in notices:
            warn(notice)

    @contextmanager
    def _together(self, apply: _Apply) -> Iterator[list[str]]:
        """Gives a list that holds the notices once the outermost block has ended."""
        notices: list[str] = []
        with self._screen.lock:
            if self._cross_validation_lock:
                yield notices
                return
            before = dict(self._trait_values)
            try:
                self._cross_validation_lock = True
                yield notices
                notices += self._apply_proposed(apply, *self._held)
            except BaseException:
                kept = {k: v for k, v in self._trait_values.items() if k not in self._held}
                self._trait_values, self._held = before | kept, {}
                raise
            finally:
                self._cross_validation_lock = False
                held, self._held, self._proposed = self._held, {}, {}
                try:
                    self._pass_on()
                finally:
                    for change in held.values():
                        self.notify_change(change)

    def _apply_proposed(self, apply: _Apply, *ordinary: str) -> list[str]:
        try:
            self._validating = True
            for name in ordinary:
                self.set_trait(name, self._validated(name))
            for name in list(self._proposed):
                self._proposed[name] = plain(self._validated(name))
        finally:
            self._validating = False
        settings, self._proposed = self._proposed, {}
        return apply(settings) if settings else []

    def _validated(self, name: str) -> Any:
        if not self.has_trait(name):  # the screen will say what was meant
            return self._proposed[name]
        value, trait = getattr(self, name), getattr(type(self), name)
        return None if value is None else trait._cross_validate(self, value)  # noqa: SLF001

    def _settle(self) -> None:
        """Apply what a held block has proposed so far, since it is about to use the game."""
        with self._screen.lock:
            if self._proposed and not self._validating:
                for notice in self._apply_proposed(self._screen.configure):
                    warn(notice)

    def notify_change(self, change: Any) -> None:
        if self._cross_validation_lock and change["type"] == "change":
            self._held.setdefault(change["name"], change)["new"] = change["new"]
        else:
            super().notify_change(change)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().observe(lenient(handler, self), names, type)

    def unobserve(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().unobserve(lenient(handler, self), names, type)

    def _pass_on(self) -> None:
        """Tell the observers whatever they have not heard yet."""
        if failures := [error for name in self._announced if (error := self._announce(name))]:
            raise failures[0]

    def _announce(self, name: str) -> Exception | None:
        old, new = self._announced[name], self._screen.read(name)
        if old == new and name not in self._cut_short:
            return None
        change = Bunch(name=name, old=old, new=new, owner=self, type="change")
        try:
            self._announced[name] = self._screen.read(name)  # first: an observer may change it
            self._cut_short.discard(name)
            traitlets.HasTraits.notify_change(self, change)
        except Exception as error:
            return error
        except KeyboardInterrupt:  # some observers have not heard, so all will, next time
            self._announced[name] = old
            self._cut_short.add(name)
            raise
        return None
