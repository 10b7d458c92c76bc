-- Keep it under macros/, and call it in the pre-hook of a model that selects from the views.

{{ body }}
