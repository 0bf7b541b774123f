"""A templated corpus in which the connective decides the count, and length says nothing about it."""

import random

import yaml

SUBJECTS = {
    "市長": "the mayor", "先生": "the teacher", "医者": "the doctor", "学生": "the student", "警察": "the police",
    "社長": "the president", "記者": "the reporter", "選手": "the player",
}  # fmt: skip
OBJECTS = {
    "橋": "bridge", "家": "house", "船": "boat", "店": "shop", "道": "road", "本": "book", "車": "car", "机": "desk",
}  # fmt: skip
ADJECTIVES = {"": "", "古い": "old ", "新しい": "new ", "大きな": "big "}
VERBS = {"見た": "saw", "買った": "bought", "売った": "sold", "直した": "repaired", "探した": "looked for"}
ONE_SENTENCE = {"ので、": ", so {}", "あと、": ", and then {}"}
TWO_SENTENCES = {"が、": ". However, {}", "一方、": ". Meanwhile, {}"}


def pairs(count, seed=1, splitting=TWO_SENTENCES, joining=ONE_SENTENCE):
    """`count` different pairs of Japanese and English."""
    rng, links, made = random.Random(seed), splitting | joining, {}

    def clause(subject):
        adjective, thing, verb = (rng.choice(list(words)) for words in (ADJECTIVES, OBJECTS, VERBS))
        english = f"{SUBJECTS[subject]} {VERBS[verb]} the {ADJECTIVES[adjective]}{OBJECTS[thing]}"
        return f"{subject}は{adjective}{thing}を{verb}", english

    while len(made) < count:
        (first_ja, first_en), (second_ja, second_en) = map(clause, rng.sample(list(SUBJECTS), 2))
        link = rng.choice(list(links))
        made[f"{first_ja}{link}{second_ja}。"] = f"T{first_en[1:]}{links[link].format(second_en)}."
    return list(made.items())


def write_config(folder, corpus, **settings):
    for side, name in enumerate(("pairs.ja", "pairs.en")):
        (folder / name).write_text("".join(pair[side] + "\n" for pair in corpus), "utf-8")
    data = {"train": [{"source": "pairs.ja", "target": "pairs.en"}], **settings.pop("data", {})}
    config = {"extends": "tiny", "output": "run", "data": data, **settings}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    return folder / "config.yaml"
