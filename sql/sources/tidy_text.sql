CASE
    -- Nearly all text is ASCII with no space at either end, which is quick to see.
    WHEN {{ text }} >= '!' AND NOT suffix({{ text }}, ' ') AND NOT suffix({{ text }}, chr(9))
        AND strlen({{ text }}) = length({{ text }}) THEN {{ text }}
    ELSE nullif(nfc_normalize(trim(replace(trim({{ text }}), chr(160), ' '), chr(9) || ' ')), '')
END
