from chalkfit.topics.glm import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)
