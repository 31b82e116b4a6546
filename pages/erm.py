from chalkfit.topics.erm import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)
