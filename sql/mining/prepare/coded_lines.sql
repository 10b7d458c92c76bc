-- Each line with its item's code.
SELECT {{ key }}, coded.code
FROM {{ lines }} AS line
{{ join }} {{ codes }} AS coded ON {{ same_item }}
WHERE {{ has_tid }}
    {{ in_chunk }}
