"""What each schema allows, as tables that a whole batch can look up at once."""

from dataclasses import dataclass, fields
from typing import Self

import torch
from torch import Tensor

from bioee.features.labels import Labels
from bioee.layers.indexing import scramble


@dataclass(frozen=True)
class Grammar:
    """Every table but the tags' begins with the schema, and is indexed by mention types."""

    entity_classes: Tensor  # [S, 1 + entity types]; class 0 is no entity
    given_types: Tensor  # [S, types]
    nestings: Tensor  # [S, outer type, inner type]
    tags: Tensor  # [S, tags]
    roles: Tensor  # [S, trigger type, argument type, 1 + roles]; role 0 is always allowed
    structures: Tensor  # the `structure_keys` of all event structures
    usual_structures: Tensor  # of those that repeat no role but their type's joint ones
    tag_begins: Tensor  # [tags, event types], 1 where the tag holds B- of the type
    tag_continues: Tensor  # the same for I-
    relation_classes: Tensor  # [S, 1 + classes]; class 0 is no relation

    @property
    def first_event_type(self) -> int:
        return self.entity_classes.shape[1] - 1

    @property
    def tag_steps(self) -> Tensor:
        """`[tags, tags]`: one tag may follow another if that holds every type that it continues."""
        absent = (self.tag_begins + self.tag_continues == 0).to(self.tag_continues.dtype)
        return absent @ self.tag_continues.T == 0

    def to(self, device: torch.device) -> Self:
        return type(self)(*(getattr(self, field.name).to(device) for field in fields(self)))

    @classmethod
    def of(cls, labels: Labels) -> Self:
        entity_ids, event_ids, role_ids = labels.entity_ids, labels.event_ids, labels.role_ids
        schemas, types, first_event = (
            len(labels.schemas),
            len(labels.mention_types),
            len(entity_ids),
        )

        def flags(*shape: int) -> Tensor:
            return torch.zeros(schemas, *shape, dtype=torch.bool)

        classes, given, nestings = flags(1 + first_event), flags(types), flags(types, types)
        tags, roles = flags(len(labels.trigger_tags)), flags(types, types, 1 + len(role_ids))
        relations = flags(1 + len(labels.relation_ids))
        roles[..., 0] = relations[:, 0] = True
        structures, is_usual = [], []
        for number, schema in enumerate(labels.schemas.values()):
            classes[number, [0, *(1 + entity_ids[name] for name in schema.entity_types)]] = True
            given[number, [entity_ids[name] for name in schema.given_types]] = True
            for outer, inner in schema.nestings:
                nestings[number, entity_ids[outer], entity_ids[inner]] = True
            tags[number] = torch.tensor(
                [all(part[2:] in schema.event_types for part in tag) for tag in labels.trigger_tags]
            )
            for (name, direction), column in labels.relation_ids.items():
                relations[number, column] = direction in schema.relation_types.get(name, ())
            for name, event in schema.event_types.items():
                allowed = roles[number, event_ids[name]]
                for role, fillers in event.entity_arguments.items():
                    allowed[[entity_ids[filler] for filler in fillers], role_ids[role]] = True
                allowed[first_event:, [role_ids[role] for role in event.nested_roles]] = True
                for structure in event.structures:
                    structures.append(
                        [number, event_ids[name], *map(role_ids.__getitem__, structure)]
                    )
                    single = [role for role in structure if role not in event.joint_roles]
                    is_usual.append(len(set(single)) == len(single))

        def tag_table(prefix: str) -> Tensor:
            rows = [[prefix + name in tag for name in event_ids] for tag in labels.trigger_tags]
            return torch.tensor(rows, dtype=torch.float32)

        width = max(map(len, structures), default=2)
        table = torch.tensor([row + [0] * (width - len(row)) for row in structures]).view(-1, width)
        keys = structure_keys(table[:, 0].long(), table[:, 1].long(), table[:, 2:].long())
        begins, continues = tag_table("B-"), tag_table("I-")
        return cls(
            classes,
            given,
            nestings,
            tags,
            roles,
            keys,
            keys[is_usual],
            begins,
            continues,
            relations,
        )


def structure_keys(schemas: Tensor, types: Tensor, roles: Tensor) -> Tensor:
    """One number for a schema, an event type and a bag of roles (`[rows, any]`, padded with 0)."""
    return scramble(-1 - types - (schemas << 32)) + (scramble(roles) * (roles > 0)).sum(1)
