{# Wide tables, and the ranges that their numbers are cut into. #}

{% block items %}
(SELECT *, list_filter(
    [
        {% for column in columns %}
        {{ (grid.headings.get(column, column) ~ "=")|literal }} ||
        {% if column in ranges %}
        {% set number = use("sources/wide#number", column=column) %}
        -- Tested from the bottom up, so that each value falls in exactly one range.
        CASE
            {% for cut in ranges[column].cuts %}
            WHEN {{ number }} < {{ cut|string|literal }}::DOUBLE THEN {{ ranges[column].labels[loop.index0]|literal }}
            {% endfor %}
            WHEN {{ number }} IS NOT NULL THEN {{ ranges[column].labels[-1]|literal }}
        END,
        {% elif grid.columns[column] in ("FLOAT", "DOUBLE") %}
        -- A frame holds whole numbers as floats once one is missing, and 2.0 should read 2.
        regexp_replace(nullif({{ column|name }}, 'nan')::VARCHAR, '\.0$', ''),
        {% else %}
        nullif({{ column|name }}::VARCHAR, ''),
        {% endif %}
        {% endfor %}
    ],
    lambda item: item IS NOT NULL
) AS {{ item|name }} FROM {{ grid.rows }})
{% endblock %}

{# A column as DOUBLE, with NaN as missing. A FLOAT goes by way of text, so 0.7 stays 0.7. #}
{% block number %}
nullif({{ column|name }}{% if grid.columns[column] == "FLOAT" %}::VARCHAR{% endif %}::DOUBLE, 'nan')
{% endblock %}

{% block equal_frequency %}
-- The extremes of a column, and cut points that share its rows out as evenly as ties allow.
-- Each cut is the value with nearest to n / count of the rows below it. Where most rows hold
-- one value, several cuts fall together beside it, and that value gets a range to itself.
WITH tally AS MATERIALIZED (
    SELECT x, sum(rows) OVER (ORDER BY x) - rows AS below, rows
    FROM (SELECT x, count(*) AS rows FROM (SELECT {{ use("sources/wide#number") }} AS x FROM {{ grid.rows }}) WHERE x IS NOT NULL GROUP BY x)
),
cuts AS (
    SELECT arg_min(x, (abs(below * {{ count }} - n * total), x)) AS cut
    FROM tally, (SELECT sum(rows) AS total FROM tally), range(1, {{ count }}) AS steps(n)
    WHERE below > 0 AND isfinite(x)
    GROUP BY n
)
SELECT min(x), max(x), (SELECT list(cut) FROM cuts) FROM tally HAVING count(*) > 0
{% endblock %}

{% block equal_width %}
-- The extremes of a column, and cut points at equal steps between its finite ones.
-- A cut is rounded to a thousandth of a step or so, so that its label is short and still true.
SELECT low, high, list_transform(
    range(1, {{ count }}),
    lambda n: round(first + n * step, 2 - floor(log10(step))::INTEGER)
)
FROM (
    SELECT min(x) AS low, max(x) AS high, min(x) FILTER (isfinite(x)) AS first,
        nullif(max(x) FILTER (isfinite(x)) / {{ count }} - first / {{ count }}, 0) AS step
    FROM (SELECT {{ use("sources/wide#number") }} AS x FROM {{ grid.rows }})
)
WHERE low IS NOT NULL
{% endblock %}
