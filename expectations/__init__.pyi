from .gate import check_inputs as check_inputs
from .gate import check_predictions as check_predictions
