from chalkfit.topics.validation import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)
