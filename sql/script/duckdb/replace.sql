DROP {{ kind }} IF EXISTS {{ target }};
CREATE {{ kind }} {{ target }} AS
{{ select }};
