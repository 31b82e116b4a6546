from chalkfit.topics.gda import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)
