{# For an engine that lacks lgamma: Stirling's series at a + 8, which is good to 12 digits. #}
(({{ a }} + 7.5) * LN({{ a }} + 8) - ({{ a }} + 8) + 0.9189385332046728 + 1 / (12 * ({{ a }} + 8))
    - 1 / (360 * POWER({{ a }} + 8, 3)) + 1 / (1260 * POWER({{ a }} + 8, 5)) - 1 / (1680 * POWER({{ a }} + 8, 7))
    - LN({% for step in range(8) %}({{ a }} + {{ step }}){% if not loop.last %} * {% endif %}{% endfor %}))
