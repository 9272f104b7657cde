"""A screen's settings as traits, which can be validated, held and observed like any others.

Two private members of traitlets are used, as its own `hold_trait_notifications` uses them. Only
`_cross_validate` runs a trait's validators without storing the value, and only `_trait_values`
can return a trait to never having been set.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import traitlets
from traitlets.utils.bunch import Bunch

from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import warn
from slotwidget.screens.screen import Screen
from slotwidget.widgets.copies import plain_copy, watched_copy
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
    is_exact = isinstance(value, int | float) and abs(value) < _EXACT_IN_JAVASCRIPT
    return value if is_exact or value is None else str(value)


class Setting(_Trait):
    """A trait that stores nothing: it reads from the screen and writes through `configure`."""

    def __init__(self, help: str, *, sync: bool = True, number: bool = False) -> None:
        super().__init__(None, allow_none=True, help=help)
        if sync:
            self.tag(sync=True, to_json=jsonable)
        if number:
            self.tag(from_json=lambda value, _: typed_whole(value))

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._read_setting(self.name)  # noqa: SLF001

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

    _is_holding = False  # whether a transaction is open

    def _open(
        self, controller: Callable[[dict[str, Any]], Screen], traits: Mapping[str, Any]
    ) -> None:
        """Make the screen, from the constructor's arguments."""
        self._proposed: dict[str, Any] = {}  # settings that wait for the end of the transaction
        self._held: dict[str, Bunch] = {}  # changes to ordinary traits, such as a subclass's
        self._interrupted: set[str] = set()  # the settings whose observers were interrupted
        self._validating = False
        self._screen: Any = controller({})  # what validators see of the settings not given
        self._announced = self._settings()  # the values that observers last heard of

        def start(settings: dict[str, Any]) -> list[str]:
            self._screen = controller(settings)
            for name, value in self._settings().items():
                if name not in settings:  # observers hear only of the arguments that were given
                    self._announced[name] = value
            return list(self._screen.opening_notices)

        self._change(traits, start)

    def _settings(self) -> dict[str, Any]:
        screen = self._screen
        return {name: screen.read(name) for name in (*screen.OPTIONS, *screen.SWITCHES)}

    def _read_setting(self, name: str) -> Any:
        if name in self._proposed:
            return self._proposed[name]
        return watched_copy(self._screen.read(name), name)

    def _change(self, traits: Mapping[str, Any], apply: _Apply) -> None:
        with self._transaction(apply) as notices:
            for name, value in traits.items():
                is_ordinary_trait = self.has_trait(name) and name not in self._announced
                if is_ordinary_trait:
                    setattr(self, name, value)
                else:
                    self._proposed[name] = plain_copy(value)
        for notice in notices:
            warn(notice)

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Check and apply the block's changes together at its end. If it fails, none is made."""
        with self._transaction(self._screen.configure) as notices:
            yield
        for notice in notices:
            warn(notice)

    @contextmanager
    def _transaction(self, apply: _Apply) -> Iterator[list[str]]:
        """Hold back the block's changes, and apply all or none when the outermost block ends.

        The list that it gives then holds any notices about them.
        """
        notices: list[str] = []
        with self._screen.lock:
            if self._is_holding:
                yield notices
                return
            before = dict(self._trait_values)
            try:
                self._is_holding = True
                with self.cross_validation_lock:
                    yield notices
                    notices += self._apply_proposed(apply, list(self._held))
            except BaseException:
                self._roll_back(before)
                raise
            finally:
                self._is_holding = False
                self._proposed = {}
                held, self._held = self._held, {}
                try:
                    self._send_changes()
                finally:
                    for change in held.values():
                        self.notify_change(change)

    def _roll_back(self, before: Mapping[str, object]) -> None:
        """Put back the ordinary traits that the transaction changed, and tell no observer."""
        for name in self._held:
            if name in before:
                self._trait_values[name] = before[name]
            else:
                self._trait_values.pop(name, None)
        self._held = {}

    def _apply_proposed(self, apply: _Apply, ordinary: Iterable[str] = ()) -> list[str]:
        """Validate the proposed settings and some ordinary traits, then apply the settings."""
        try:
            self._validating = True
            for name in ordinary:
                self.set_trait(name, self._validated(name))
            for name in list(self._proposed):
                self._proposed[name] = plain_copy(self._validated(name))
        finally:
            self._validating = False
        settings, self._proposed = self._proposed, {}
        return apply(settings) if settings else []

    def _validated(self, name: str) -> Any:
        if not self.has_trait(name):  # the screen will say what was meant
            return self._proposed[name]
        value, trait = getattr(self, name), getattr(type(self), name)
        return None if value is None else trait._cross_validate(self, value)  # noqa: SLF001

    def _apply_pending(self) -> None:
        """Apply what a held block has proposed so far, since it is about to use the game."""
        with self._screen.lock:
            if self._proposed and not self._validating:
                for notice in self._apply_proposed(self._screen.configure):
                    warn(notice)

    def notify_change(self, change: Any) -> None:
        if self._is_holding and change["type"] == "change":
            self._held.setdefault(change["name"], change)["new"] = change["new"]
        else:
            super().notify_change(change)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().observe(lenient(handler, self), names, type)

    def unobserve(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().unobserve(lenient(handler, self), names, type)

    def _send_changes(self) -> None:
        """Tell the observers whatever they have not heard yet, even if one of them fails."""
        failures = []
        for name in self._announced:
            try:
                self._announce(name)
            except Exception as error:
                failures.append(error)
        if failures:
            raise failures[0]

    def _announce(self, name: str) -> None:
        old, new = self._announced[name], self._screen.read(name)
        if old == new and name not in self._interrupted:
            return
        change = Bunch(name=name, old=old, new=new, owner=self, type="change")
        try:
            self._announced[name] = self._screen.read(name)  # first: an observer may change it
            self._interrupted.discard(name)
            traitlets.HasTraits.notify_change(self, change)
        except KeyboardInterrupt:  # some observers have not heard, so all will, next time
            self._announced[name] = old
            self._interrupted.add(name)
            raise
