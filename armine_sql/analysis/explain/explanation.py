"""A rule's explanation, and how it reads in plain words."""

from dataclasses import dataclass
from typing import Any

from armine_sql.analysis.answers import INDEPENDENT, as_typed, percent
from armine_sql.analysis.explain.examples import Example
from armine_sql.plurals import counted
from armine_sql.store.measures.catalogue import MEASURES

# Under this, a gap between lift and adjusted lift is not worth a sentence.
_NOTABLE_SIZE_LIFT = 1.1


@dataclass(frozen=True)
class Simpler:
    """A rule with the same consequent, and fewer or more general items on the left."""

    antecedent_text: str | None  # None stands for any basket
    rule_id: int | None  # None unless the run kept it as a rule
    support_count: int
    confidence: float
    beaten: bool


@dataclass(frozen=True, repr=False)
class Explanation:
    """`rule` is its row of `rule_measures`. `p_value` is None unless it is significant."""

    rule: dict[str, Any]
    by: str | None
    p_value: float | None
    simpler: list[Simpler]  # the most confident few
    simpler_count: int
    examples: list[Example]
    note: str | None  # why there are no examples, or why they may mislead

    @property
    def title(self) -> str:
        rule = self.rule
        segment = f" ({self.by} {as_typed(rule[self.by])})" if self.by else ""
        sides = f"{rule['antecedent_text']} => {rule['consequent_text']}"
        return f"Rule {rule['rule_id']}: {sides}{segment}"

    @property
    def contingency(self) -> tuple[int, int, int, int]:
        """f11, f10, f01 and f00: both sides, the left only, the right only, and neither."""
        return self.rule["f11"], self.rule["f10"], self.rule["f01"], self.rule["f00"]

    @property
    def measures(self) -> dict[str, float | None]:
        return {key: self.rule[key] for key in MEASURES}

    @property
    def words(self) -> list[str]:
        """A sentence or two each on its strength, its rivals, chance, customers and money."""
        parts = (self._strength(), self._sizes(), self._rivals(), self._chance(), self._buyers())
        return [part for part in (*parts, self._worth()) if part]

    def __repr__(self) -> str:
        return "\n".join([self.title, *self.words])

    def _strength(self) -> str:
        rule, baskets = self.rule, sum(self.contingency)
        left, right = rule["antecedent_support_count"], rule["consequent_support_count"]
        return (
            f"Of the {counted(left, 'basket')} with {rule['antecedent_text']}, {rule['f11']:,} "
            f"({percent(rule['confidence'])}) also had {rule['consequent_text']}. Among all "
            f"{counted(baskets, 'basket')}, {percent(right / baskets)} did, "
            f"so it is {_times(rule['lift'])} here."
        )

    def _sizes(self) -> str | None:
        lift, adjusted = self.rule["lift"], self.rule["adjusted_lift"]
        if lift <= 1 or lift < adjusted * _NOTABLE_SIZE_LIFT:
            return None
        return f"Its items favour baskets of like size: allowing for that, lift is {adjusted:,.2f}."

    def _rivals(self) -> str | None:
        best = self.simpler[0]
        if best.antecedent_text is None:
            return None if best.beaten else "It is redundant: knowing the left side does not help."
        rival = f"{best.antecedent_text} => {self.rule['consequent_text']}"
        if best.beaten:
            return (
                f"It beats every simpler rule. The best is {rival}, at {percent(best.confidence)}."
            )
        return f"It does not beat the simpler {rival}, at {percent(best.confidence)}."

    def _chance(self) -> str:
        if self.p_value is not None:
            p_value = f"p = {self.p_value:.2g}" if self.p_value else "p < 1e-300"
            return (
                "It is significant: simpler rules, basket sizes and chance do not explain it "
                f"({p_value}, corrected for the size of the search)."
            )
        if self.rule["redundant"]:
            return "So it is not significant."
        if self.rule["adjusted_lift"] <= 1:
            return "It is not significant, once basket sizes are allowed for."
        if self.rule.get("customers", self.rule["f11"]) < self.rule["f11"]:
            return (
                "It is not significant: in a search of this size, chance and repeat customers "
                "could give such a lead."
            )
        return "It is not significant: in a search of this size, chance could give such a lead."

    def _buyers(self) -> str:
        if "customers" not in self.rule:
            return INDEPENDENT
        baskets, customers = self.rule["f11"], self.rule["customers"]
        whose = "all " * (baskets > 1) + "of one customer"
        if customers > 1:
            whose = f"of {customers:,} customers"
        return f"It rests on {counted(baskets, 'basket')}, {whose}."

    def _worth(self) -> str | None:
        if "item_value" not in self.rule:
            return None
        return (
            f"Where all its items meet, they are worth {self.rule['item_value']:,.2f}, "
            f"and the whole baskets {self.rule['basket_value']:,.2f}."
        )


def _times(lift: float) -> str:
    return "just as likely" if lift == 1 else f"{lift:,.2f} times as likely"
