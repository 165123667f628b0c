"""A recovered run ends with the weights of an unbroken one, whatever the trainer is made of."""

import copy
from fractions import Fraction

import numpy as np
import pytest
import torch
from allennlp.common import Params
from allennlp.data import Instance, Vocabulary
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.data.fields import TensorField
from allennlp.models import Model
from allennlp.training import Trainer, TrainerCallback
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.optimizers import Optimizer

EPOCHS, STOP_AT = 5, 2
WARMUP = {"num_warmup_steps": 2, "num_training_steps": 20}
SCHEDULERS = {
    "combined": {
        "schedulers": [
            [1, {"type": "exponential", "gamma": 0.9}],
            [4, {"type": "cosine", "t_initial": 4}],
        ]
    },
    "constant": {},
    "constant_with_warmup": {"num_warmup_steps": 8},
    "cosine": {"t_initial": 4},
    "cosine_hard_restarts_with_warmup": WARMUP,
    "cosine_with_warmup": WARMUP,
    "exponential": {"gamma": 0.5},
    "linear_with_warmup": {"warmup_steps": 2},
    "multi_step": {"milestones": [1, 3]},
    "noam": {"model_size": 100, "warmup_steps": 2},
    "polynomial_decay": {},
    "reduce_on_plateau": {"mode": "max", "patience": 2},
    "slanted_triangular": {"cut_frac": 0.3},
    "step": {"step_size": 3},
}
OPTIMIZERS = {
    "adadelta": {},
    "adagrad": {},
    "adam": {},
    "adamax": {},
    "adamw": {},
    "averaged_sgd": {},
    "dense_sparse_adam": {},
    "huggingface_adafactor": {},
    "huggingface_adamw": {"lr": 0.01},
    "multi": {
        "optimizers": {"default": {"type": "adam"}, "other": {"type": "rmsprop"}},
        "parameter_groups": [[["bias"], {"optimizer_name": "other"}]],
    },
    "rmsprop": {},
    "sgd": {"lr": 0.1, "momentum": 0.9},
    "sparse_adam": {},
}
TRAINERS = {
    **{
        f"scheduler {name}": {"learning_rate_scheduler": {"type": name, **options}}
        for name, options in SCHEDULERS.items()
    },
    **{
        f"optimizer {name}": {"optimizer": {"type": name, **options}}
        for name, options in OPTIMIZERS.items()
    },
    "momentum": {
        "momentum_scheduler": {"type": "inverted_triangular", "cool_down": 2, "warm_up": 2}
    },
    "moving average": {"moving_average": {"type": "exponential", "decay": 0.5}},
    "default checkpointer": {
        "checkpointer": {"type": "default"},
        "learning_rate_scheduler": {"type": "cosine", "t_initial": 4},
    },
}


class Stopped(Exception):
    pass


class Stop(TrainerCallback):
    """Stops a run after an epoch's batches, and has a state that is no tensor."""

    def __init__(self, epoch):
        super().__init__("")
        self.epoch = epoch

    def on_epoch(self, trainer, metrics, epoch, **kwargs):
        if epoch == self.epoch:
            raise Stopped

    def state_dict(self):
        return {"share": Fraction(1, 3)}


class Table(Model):
    def __init__(self, sparse):
        super().__init__(Vocabulary())
        self.rows = torch.nn.Embedding.from_pretrained(torch.zeros(3, 2), False, sparse=sparse)
        self.bias = torch.nn.Parameter(torch.zeros(2), requires_grad=not sparse)

    def forward(self, row):
        return {"loss": (self.rows(row) + self.bias - 1).square().mean()}

    def get_metrics(self, reset=False):
        return {"from_numpy": np.float64(0.5)}


def train(settings, folder, stop_at=None):
    settings = {
        "num_epochs": EPOCHS,
        "cuda_device": -1,
        "optimizer": {"type": "sgd", "lr": 0.05, "momentum": 0.5},
        "checkpointer": {"type": "atomic"},
        "run_confidence_checks": False,
        **copy.deepcopy(settings),
    }
    model = Table(sparse=settings["optimizer"]["type"] == "sparse_adam")
    instances = [Instance({"row": TensorField(torch.tensor([row]))}) for row in range(3)]
    loader = SimpleDataLoader(instances, 1, vocab=model.vocab)
    folder.mkdir(exist_ok=True)
    trainer = Trainer.from_params(
        Params(settings),
        model=model,
        data_loader=loader,
        validation_data_loader=loader,
        serialization_dir=str(folder),
    )
    trainer._callbacks.append(Stop(stop_at))
    trainer.train()
    return model.rows.weight.flatten().tolist()


def test_every_scheduler_and_optimizer_of_allennlp_is_listed():
    assert set(SCHEDULERS) == set(LearningRateScheduler.list_available())
    assert set(OPTIMIZERS) == set(Optimizer.list_available())


@pytest.mark.parametrize("name", TRAINERS)
def test_a_recovered_run_ends_as_an_unbroken_one(name, tmp_path):
    unbroken = train(TRAINERS[name], tmp_path / "unbroken")
    with pytest.raises(Stopped):
        train(TRAINERS[name], tmp_path / "broken", STOP_AT)

    # Stopping in the first epoch shows that the run does not simply start again.
    recovered = train(TRAINERS[name], tmp_path / "broken", stop_at=0)

    assert all(unbroken)
    assert recovered == pytest.approx(unbroken, rel=1e-6)
