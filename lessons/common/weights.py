"""The field of the class weights."""

from dataclasses import replace

from core.data.dataset import Dataset
from core.trees import weights
from core.trees.weights import ClassWeights, class_weights
from lessons.kit.fields import Coded, field_of

CLASS_WEIGHT: Coded[ClassWeights] = field_of(weights.CLASS_WEIGHT, per_table=True)


def class_weight_field(data: Dataset, field: Coded[ClassWeights] = CLASS_WEIGHT) -> Coded[ClassWeights]:
    """It takes only this table's classes."""

    def read(text: str) -> ClassWeights:
        class_weights(asked := field.read(text), data)
        return asked

    return replace(field, read=read, help=f"{field.help} Type balanced, or such as {data.classes[-1]}=5.")
