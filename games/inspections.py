from games.selectors.paper import perm_faults
from hall.inspection import inspection

inspection(perm_faults)
