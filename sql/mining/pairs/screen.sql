-- Park, Chen and Yu: pairs share slots, and one whose slot is not frequent cannot be.
JOIN (
{{ slots }}
) AS slots ON slots.slot = pair % {{ count }}
