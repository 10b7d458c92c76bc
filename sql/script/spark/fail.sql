IF {{ condition }} THEN
    SET _failure = {{ why }};
    LEAVE mining;
END IF;
