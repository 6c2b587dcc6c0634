"""Trains `facts.search.relatedness`: `python -m training.relatedness`."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from facts.embedding.embedders import built_in
from facts.search.relatedness import WEIGHTS
from training.relatedness import lines, trials

HIDDEN, DROPOUT, EPOCHS, BATCH = 256, 0.3, 15, 256
INPUT_GAIN, OUTPUT_GAIN = 25, 3  # The vectors differ little from their mean.
SAME_SUBJECT, UNRELATED = 0.3, 4  # What those facts weigh against the query's own.
MISSED = 0.035  # The share of the calibration set's related queries that fall below the floor.


class Network(nn.Module):
    def __init__(self, queries: Tensor, facts: Tensor) -> None:
        super().__init__()
        self.query_mean, self.fact_mean = queries.mean(0), facts.mean(0)
        width = queries.shape[1]
        self.hidden, self.output, self.drop = (
            nn.Linear(width, HIDDEN),
            nn.Linear(HIDDEN, width + 2),
            nn.Dropout(DROPOUT),
        )
        self.output.weight.data *= 0.1
        self.log_scale = nn.Parameter(torch.tensor(2.5))
        self.gain = torch.tensor([OUTPUT_GAIN] * width + [1, 1])

    def forward(self, queries: Tensor, facts: Tensor) -> tuple[Tensor, Tensor]:
        """How related each fact is to each query, and whether the query is small talk, as logits."""
        centred = queries - self.query_mean
        output = self.gain * self.output(self.drop(self.hidden(self.drop(INPUT_GAIN * centred)).relu()))
        direction = output[:, :-2] + self.log_scale.exp() * centred
        return direction @ (facts - self.fact_mean).T + output[:, -2:-1], output[:, -1]

    def save(self, floor: float) -> None:
        bias = self.gain * self.output.bias
        bias[-2] -= floor
        weights = {
            "query_mean": self.query_mean,
            "fact_mean": self.fact_mean,
            "hidden": INPUT_GAIN * self.hidden.weight,
            "hidden_bias": self.hidden.bias,
            "output": self.gain[:, None] * self.output.weight,
            "output_bias": bias,
            "scale": self.log_scale.exp(),
        }
        np.savez_compressed(WEIGHTS, **{name: each.detach().half().numpy() for name, each in weights.items()})


def embedded(texts: list[str]) -> Tensor:
    distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    return torch.from_numpy(built_in().embed(list(distinct)))[[distinct[text] for text in texts]]


def trained() -> Network:
    every = sorted(lines("train-*.txt"), key=lambda line: not line.fact)
    names = sorted({line.subject for line in every})
    subjects = torch.tensor([names.index(line.subject) for line in every])
    owners = torch.tensor([row for row, line in enumerate(every) for _query in line.queries])
    facts = embedded([line.fact for line in every if line.fact])
    queries = embedded([query for line in every for query in line.queries])
    network = Network(queries, facts)
    groups = [
        {"params": [*network.hidden.parameters(), *network.output.parameters()], "weight_decay": 1},
        {"params": [network.log_scale], "weight_decay": 0, "lr": 0.03},
    ]
    optimiser = torch.optim.AdamW(groups, 2e-3)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(queries)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        scores, talk = network(queries[batch], facts)
        own, subject = owners[batch, None], subjects[owners[batch], None]
        same = (subject == subjects[: len(facts)]).float()
        wanted = (own == torch.arange(len(facts))) + SAME_SUBJECT * same / same.sum(1, keepdim=True).clamp(
            min=1
        )
        unwanted = UNRELATED * (1 + 2 * (own >= len(facts))) * (1 - same) / (1 - same).sum(1, keepdim=True)
        loss = (wanted * softplus(-scores) + unwanted * softplus(scores)).sum(1).mean()
        loss += 2 * binary_cross_entropy_with_logits(talk, (subject[:, 0] == names.index("talk")).float())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def main() -> None:
    torch.manual_seed(0)
    network = trained()
    related = [trial for trial in trials("calibration.txt") if trial.kind == "related"]
    queries = embedded([trial.query for trial in related])
    facts = embedded([fact for trial in related for fact in trial.facts]).unflatten(0, (len(related), -1))
    best = torch.stack(
        [network(query[None], scope)[0].max() for query, scope in zip(queries, facts, strict=True)]
    )
    network.save(best.quantile(MISSED).item())


if __name__ == "__main__":
    main()
