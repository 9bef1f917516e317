import json
import os
import pickle
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster

from gridwright import life

SEED = "k_gridwright"


@pytest.fixture(scope="module")
def whole():
    return life.census(6000, seed=SEED)


def test_the_counts_are_catagolues():
    census = life.census(1e2, seed=SEED)
    assert list(census.counts.items())[:2] == [("xs4_33", 747), ("xp2_7", 690)]
    assert census.samples["xs6_bd"] == [85]
    assert census.soup(85) == life.soup(SEED, 85)
    assert census.soup(85).info().census["xs6_bd"] == 1
    assert life.common_name("xs6_bd") == "snake"
    assert (census.soups, census.counted, census.remaining) == (100, [range(100)], [])


def test_a_census_is_the_commands(command, tmp_path):
    census = life.census(50, seed="a b", rule="tlife", symmetry="D4_+2", first=7)
    words = ["--seed", "a b", "--rule", "tlife", "--symmetry", "D4_+2", "--first", 7]
    for name in ["it.json", "it.csv", "it.txt"]:
        census.write(tmp_path / name)
        command("life", "census", "-n", 50, *words, "-o", tmp_path / f"also-{name}")
        assert (tmp_path / name).read_text() == (tmp_path / f"also-{name}").read_text()
    assert life.Census.read(tmp_path / "also-it.json") == census
    assert pickle.loads(pickle.dumps(census)) == census
    assert json.loads(census.to_json())["census"] == census.counts


def test_separate_soups_add_up_and_others_do_not(whole):
    early = life.census(2500, seed=SEED)
    assert life.census(3500, seed=SEED, first=2500) + early == whole
    with pytest.raises(ValueError, match="soups 0 to 2499 would be counted twice"):
        whole + early
    with pytest.raises(ValueError, match="the other of"):
        early + life.census(1, first=9999)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rule": "B03/S23"}, "without B0"),
        ({"symmetry": "C3"}, "no symmetry"),
        ({"first": -1}, "out of range"),
        ({"first": 2**64 - 1}, "below 2"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        life.census(10, **options)


def test_a_stopped_census_resumes(whole, tmp_path):
    def stop(_):
        raise KeyboardInterrupt

    state = tmp_path / "state"
    with pytest.raises(KeyboardInterrupt) as caught:
        life.census(6000, seed=SEED, checkpoint=state, progress=stop)
    partial = caught.value.census
    assert 0 < partial.soups < 6000
    assert life.Census.read(state) == partial
    assert partial.resume() == whole
    assert life.census(6000, checkpoint=state) == whole
    assert partial.resume(checkpoint=state) == whole
    with pytest.raises(ValueError, match="the other of"):
        life.census(10, seed="another", checkpoint=state)
    assert life.Census.read(state) == whole


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_any_executor_gives_the_same(whole, pool):
    with pool(2) as executor:
        assert life.census(6000, seed=SEED, executor=executor) == whole


@pytest.mark.parametrize("wrap", [Client.get_executor, lambda client: client])
def test_dask_outlives_a_worker(wrap):
    soups, local = 60_000, {"host": "127.0.0.1", "dashboard_address": None}
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            scheduler_port=0,
            scheduler_kwargs=http,
            worker_dashboard_address="127.0.0.1:0",
            **local,
        ) as cluster,
        Client(cluster) as client,
    ):
        (address, process), counted_then = client.run(os.getpid).popitem(), []

        def end_a_worker(census):
            if not counted_then:
                counted_then.append(census.soups)
                os.kill(process, signal.SIGKILL)

        result = life.census(
            soups, seed=SEED, executor=wrap(client), progress=end_a_worker
        )
        assert counted_then[0] < soups / 2
        assert address not in client.nthreads()
    assert result == life.census(soups, seed=SEED)


def test_info_settles_a_methuselah_and_tells_a_gun():
    info = life.Pattern("bo$3bo$2o2b3o!").info()
    assert (info.fate, info.lifespan, info.final_population) == ("settles", 5206, 633)
    assert info.census["xq4_153"] == 13
    gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
    info = life.Pattern(gun + "10bo5bo7bo$11bo3bo$12b2o!").info()
    assert (info.fate, info.period, info.output) == ("grows", 30, {"xq4_153": 1})
