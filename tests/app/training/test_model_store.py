import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.app.models.info import History, ModelInfo, model_name
from lexreader.app.models.store import ModelStore, load_model
from lexreader.core.errors import ModelError


def test_with_no_model_of_the_users_nothing_is_written(home):
    assert load_model().name == "default" and not list(home.iterdir())
    with pytest.raises(ModelError, match="no model called"):
        load_model("x" * 5000)


def test_activating_rolling_back_and_deleting(store, harbour_model):
    first, second, third = (store.save(harbour_model, History(name)) for name in "ABC")
    assert load_model().name == "default"
    for info in (first, second, third):
        store.activate(info)
    store.delete(second)
    assert store.roll_back().name == load_model().name == "A"
    store.delete(first)
    assert load_model().name == "default" and [info.name for info in store.infos()] == ["C", "default"]
    with pytest.raises(ModelError, match="no earlier model"):
        store.roll_back()
    with pytest.raises(ModelError, match="cannot be deleted"):
        store.delete(store.active())


def test_a_name_used_again_keeps_its_holder_as_a_version(store, harbour_model):
    old = store.save(harbour_model, History("Straße"))
    store.activate(old)
    new = store.save(harbour_model, History("STRASSE"))
    assert store.find("strasse").id == new.id and store.find("strasse@1").id == old.id
    assert load_model().name == "Straße@1"


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c:*?", "<b>[x](y)</b>", "."])
def test_a_name_is_only_text(store, harbour_model, home, name):
    info = store.save(harbour_model, History(model_name(name)))
    assert load_model(name).name == name
    assert {path.parent for path in home.rglob("*") if path.is_file()} == {home / "models" / info.id}
    assert load_model(str(home / "models" / info.id)).specialists


@pytest.mark.parametrize("name", [" ", "Default", "x" * 61, "a\x1b[2J", "a@2", "\udc80"])
def test_names_that_would_mislead_are_refused(name):
    with pytest.raises(ModelError):
        model_name(name)


@given(st.text(max_size=12))
def test_a_model_answers_to_any_name_that_it_may_have(typed):
    try:
        name = model_name(typed)
    except ModelError:
        return
    old = ModelInfo("1", History(name), latest=False)
    assert ModelInfo("2", History(name, version=2)).answers_to(name)
    assert old.answers_to(old.name) and not old.answers_to(name)


def test_a_private_shelf_writes_nothing(harbour_model, home):
    store = ModelStore(private=True)
    assert (
        store.activate(store.save(harbour_model, History("Secret"))).name == store.active().name == "Secret"
    )
    assert not list(home.iterdir()) and load_model().name == "default"


def test_a_model_of_another_token_table_or_a_damaged_one_is_not_activated(store, harbour_model, home):
    stale, damaged = (store.save(harbour_model, History(name)) for name in ("Stale", "Damaged"))
    path = home / "models" / stale.id / "manifest.json"
    manifest = json.loads(path.read_bytes())
    path.write_text(json.dumps(manifest | {"probe": manifest["probe"][::-1]}))
    (home / "models" / damaged.id / "courts-1.safetensors").write_bytes(b"")
    for info, cause in ((stale, "trained again"), (damaged, "damaged")):
        with pytest.raises(ModelError, match=cause):
            store.activate(info)
    assert load_model().name == "default"
